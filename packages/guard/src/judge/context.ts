import { type Charter, findProject, loadCharter } from '@writ/charter';
import type { CommandHost } from '@writ/commands';
import { EMPTY_CHARTER } from '@writ/doctrine';
import type { Store } from '@writ/engine-api';
import { homeOf, mapStrings, toErrorData } from '@writ/kernel';
import { type Classifier, classifierOf, loadCredentials } from '@writ/runtime';
import { assemble, BUILT_IN_PACK } from '@writ/sdk';
import { type Git, gitWith } from '../disk/git.ts';
import { folderWith, realPath } from '../disk/paths.ts';
import { isTrusted } from '../disk/trust.ts';
import type { Options } from '../model/options.ts';

/** All that it takes to judge the calls made in one project. */
export interface Context extends Options {
  readonly charter: Charter;
  /** Why the policy could not be read. The charter is then an empty one. */
  readonly broken: string | undefined;
  readonly classifier: Classifier;
  readonly host: CommandHost;
  readonly git: Git;
  readonly user: string;
  store(): Promise<Store>;
  mask<T>(value: T): T;
}

const SECRET_NAME = /TOKEN|SECRET|PASSWORD|API_?KEY/i;
const WRITTEN_LOGIN =
  /(:\/\/[^\s/:@]*:)[^\s/@]+(?=@)|((?:authorization|private-token|x-api-key): *(?:\w+ +)?)[^\s'"$]+/gi;

/** It loads no plugin, runs no secret's command and fetches no pack. */
export async function withContext<T>(options: Options, work: (context: Context) => Promise<T>): Promise<T> {
  const { env } = options;
  const assembly = assemble(options);
  try {
    const parts = assembly.ownParts();
    const { charter, broken } = await readCharter(options);
    const fromVariables = Object.entries(charter.secrets).filter(([, source]) => 'env' in source);
    const credentials = await loadCredentials(parts, { ...charter, secrets: Object.fromEntries(fromVariables) });
    const { secrets, host } = credentials;
    for (const [name, value = ''] of Object.entries(env))
      if (SECRET_NAME.test(name) && value.length >= 8) secrets.add(`$${name}`, value);
    const [provider] = parts.providers.values();
    if (!provider) throw new Error('no provider is built in');

    const { policy, project } = charter;
    const rules = policy.rules.filter(({ decision }) => decision !== 'allow' || isTrusted(env, project));
    const classifier = classifierOf({ parts, charter, credentials, policies: [{ ...policy, rules }] });
    return await work({
      ...options,
      charter,
      broken,
      classifier: { ...classifier, lines: { ...classifier.lines, counts: 'always' } },
      host: host(provider),
      git: gitWith(parts.processes.spawn, env),
      user: assembly.user(),
      store: assembly.store,
      mask: (value) => mapStrings(secrets.mask(value), (text) => text.replace(WRITTEN_LOGIN, '$1$2[secret]')),
    });
  } finally {
    await assembly.close();
  }
}

async function readCharter({ cwd, env }: Options): Promise<{ charter: Charter; broken?: string }> {
  try {
    return { charter: await loadCharter({ cwd, env, builtIn: BUILT_IN_PACK, pinned: { home: homeOf(env) } }) };
  } catch (error) {
    const { message, position } = toErrorData(error);
    const { packs, activate, gates, policy, ...settings } = EMPTY_CHARTER;
    const charter: Charter = {
      ...settings,
      ...{ project: projectOf(cwd), file: null, gates: {}, personas: {}, skills: {}, capabilities: {} },
      policy: { defaults: {}, rules: [], paths: { read: [], write: [] } },
    };
    return { charter, broken: position ? `${position.file}:${position.line}: ${message}` : message };
  }
}

function projectOf(cwd: string): string {
  try {
    return findProject(cwd).project;
  } catch {
    return realPath(folderWith('.git', cwd) ?? cwd);
  }
}

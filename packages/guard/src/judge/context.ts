import { type Reading, requestsOf } from '@writ/commands';
import type { ProviderHost } from '@writ/engine-api';
import { runBriefly } from '@writ/engines';
import { WritError } from '@writ/kernel';
import { homeOf, userOf } from '@writ/kernel/internal';
import { gitClassifier } from '@writ/provider-git';
import type { Classifier } from '@writ/runtime';
import { lineSettings } from '@writ/runtime/internal';
import { type Git, gitFor, programEnvironment } from '../disk/git.ts';
import { recallMemo, type Terms } from '../disk/memo.ts';
import { readIfThere } from '../disk/paths.ts';
import { isTrusted } from '../disk/trust.ts';
import type { Options } from '../model/options.ts';
import { maskFor } from './mask.ts';

/** All that it takes to judge the calls made in one project. */
export interface Context extends Options {
  readonly charter: Terms;
  /** Why the policy could not be read. The charter is then an empty one. */
  readonly broken: string | undefined;
  readonly classifier: Classifier;
  readonly host: ProviderHost;
  readonly git: Git;
  readonly user: string;
  mask<T>(value: T): T;
}

/** It loads no plugin, runs no secret's command and fetches no pack. */
export async function contextOf(options: Options): Promise<Context> {
  const { env } = options;
  const { terms: charter, broken }: { terms: Terms; broken?: string } =
    recallMemo(options) ?? (await (await import('./charter.ts')).readTerms(options));
  const { policy, project } = charter;
  const allows = isTrusted(env, project);
  const policies = [{ ...policy, rules: policy.rules.filter(({ decision }) => allows || decision !== 'allow') }];
  const git = gitFor(env);
  const host = hostFor(options, project, git);
  const classifier: Classifier = {
    providers: new Map([[gitClassifier.name, gitClassifier]]),
    policies,
    capability: '',
    home: homeOf(env),
    lines: { ...lineSettings({ env }, charter, policies, []), counts: 'always' },
    host: () => host,
  };
  return { ...options, charter, broken, classifier, host, git, user: userOf(env), mask: maskFor(charter, env) };
}

/** A context knows only git, which is enough for most lines. */
export async function withProvidersFor(context: Context, { commands }: Reading): Promise<Context> {
  const needsOthers = commands.some(
    (command) =>
      (command.program !== 'git' && context.charter.claimed.includes(command.program)) || requestsOf(command),
  );
  if (!needsOthers) return context;
  return { ...context, classifier: { ...context.classifier, providers: (await import('./providers.ts')).PROVIDERS } };
}

/** A provider may look at the user's files and ask git, and reaches no platform. */
function hostFor({ env }: Options, project: string, git: Git): ProviderHost {
  return {
    env,
    readFile: async (path) => readIfThere(path),
    run: (argv, more) => runBriefly({ argv, cwd: project, env: { ...programEnvironment(env), ...more } }),
    origin: () => git.ask(project, 'remote', 'get-url', 'origin'),
    rest() {
      throw new WritError('denied', 'the guard sends no request');
    },
    secret: (_, value) => value,
    now: Date.now,
  };
}

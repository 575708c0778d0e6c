import { runBriefly } from '@writ/engines';
import { toErrorData } from '@writ/kernel';
import { BEFORE } from '../agents/protocol.ts';
import { AGENT_NAMES, type AgentName } from '../agents/table.ts';
import { programEnvironment } from '../disk/git.ts';
import { withStore } from '../disk/store.ts';
import { contextOf } from '../judge/context.ts';
import type { Options } from '../model/options.ts';
import { codexProblems } from './codex-trust.ts';
import { commandBefore, ownHooks } from './settings.ts';
import { type Scope, siteOf } from './site.ts';

export interface Installation {
  readonly agent: AgentName;
  readonly scope: Scope;
  readonly installed: boolean;
  readonly file?: string;
  /** Its command answered when Writ started it, and no setting that Writ can see makes the agent skip it. */
  readonly runs: boolean;
  readonly problems: readonly string[];
}

const SCOPES = ['project', 'user'] as const;

/** `problems` are those that make every hook refuse calls. */
export async function status(options: Options): Promise<{ hooks: Installation[]; problems: string[] }> {
  const hooks = await Promise.all(AGENT_NAMES.flatMap((name) => SCOPES.map((scope) => inspect(options, name, scope))));
  const { broken } = await contextOf(options);
  const unrecorded = (error: unknown) => [`nothing can be recorded: ${toErrorData(error).message}`];
  const problems = [
    ...(broken ? [`the policy cannot be read, so only reads pass: ${broken}`] : []),
    ...(await withStore(options, async () => []).catch(unrecorded)),
  ];
  return { hooks, problems };
}

export async function inspect(options: Options, agent: AgentName, scope: Scope): Promise<Installation> {
  const absent = { agent, scope, installed: false, runs: false, problems: [] };
  try {
    const { installed, project } = siteOf(options, agent, scope);
    const [{ file, settings, isUtf16 } = {}] = installed;
    if (!file || !settings) return absent;
    const command = ownHooks(settings).find(({ event }) => event === BEFORE)?.handler.command;
    const disabling = SCOPES.flatMap((each) => siteOf(options, agent, each).files).filter(
      (each) => each.settings.disableAllHooks,
    );
    const problems = [
      ...(isUtf16 ? ['the agent may not read UTF-16: install it again, which saves the file as UTF-8'] : []),
      ...disabling.map((each) => `disableAllHooks is set in ${each.file}`),
      ...(agent === 'codex' ? codexProblems(options.env, file, settings, project) : []),
      ...(await commandProblems(options, command, options.program && commandBefore(agent, options.program, project))),
    ];
    return { agent, scope, installed: true, file, runs: problems.length === 0, problems };
  } catch (error) {
    return { ...absent, problems: [toErrorData(error).message] };
  }
}

/** A project's settings can hold any command, so only the one that `install` writes is started. */
async function commandProblems(options: Options, command?: string, expected?: string): Promise<string[]> {
  const { cwd } = options;
  if (!command || command !== expected) return ['the hook does not start this copy of Writ and Node: install it again'];
  const env = programEnvironment(options.env);
  // A working guard refuses input that it cannot read, and records nothing of it.
  const { stdout = '', stderr = '' } = (await runBriefly({ argv: ['sh', '-c', command], cwd, env, stdin: '{}' })) ?? {};
  return stdout.includes('"deny"') ? [] : [`its command does not answer: ${stderr.trim().split('\n')[0]}`];
}

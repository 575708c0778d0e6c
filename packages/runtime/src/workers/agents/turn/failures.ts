import { hasCode, toErrorData, WritError } from '@writ/kernel';
import type { RunContext } from '../../../model/context.ts';
import { type Agent, programOf } from '../../../registry/agents.ts';

const kept = (run: string) => `Its changes so far are kept, and "writ resume ${run}" lets it go on from them.`;

const FAILURES: Readonly<
  Record<string, { says: string; retryable: boolean; hint(agent: Agent, run: string): string }>
> = {
  agent_missing: {
    says: 'is not installed',
    retryable: false,
    hint: ({ name, adapter }) => adapter.help?.install ?? `Install it, or correct agents.${name}.command in writ.yaml.`,
  },
  agent_logged_out: {
    says: 'is not logged in',
    retryable: false,
    hint: ({ name, adapter }) =>
      adapter.help?.login ?? `Log in with its own program, or list its key under agents.${name}.env in writ.yaml.`,
  },
  agent_rate_limited: {
    says: 'was refused for capacity',
    retryable: true,
    hint: () => 'Resume the run later, or name other agents in the step\'s "fallback".',
  },
  agent_lost: { says: 'was lost', retryable: true, hint: (_, run) => kept(run) },
  agent_silent: {
    says: 'went silent',
    retryable: true,
    hint: ({ name }, run) => `${kept(run)} If it needs longer, raise agents.${name}.silence in writ.yaml.`,
  },
  agent_failed: { says: 'failed', retryable: false, hint: (_, run) => `See what it did with: writ logs ${run}` },
};

/** Rewrites an adapter's error, or one from starting its program, for the user. */
export function explain(run: string, agent: Agent, thrown: unknown): WritError {
  const error = thrown instanceof WritError ? thrown : new WritError('agent_failed', toErrorData(thrown).message);
  const code = hasCode(error, 'program_missing')
    ? 'agent_missing'
    : hasCode(error, 'exit_status')
      ? 'agent_lost'
      : error.code;
  const failure = FAILURES[code];
  if (!failure) return error;
  const hint = (code === error.code && error.data.hint) || failure.hint(agent, run);
  return new WritError(code, `${agent.name} ${failure.says}: ${error.message}`, { hint, retryable: failure.retryable });
}

/** The path of an agent's program. */
export async function requireProgram({ id, parts, charter }: RunContext, agent: Agent): Promise<string> {
  const program = await programOf(parts, charter.project, agent);
  if (program) return program;
  throw explain(id, agent, new WritError('agent_missing', `there is no program ${agent.command[0]}`));
}

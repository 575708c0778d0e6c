import type { AgentEvent, AgentReply, AgentTurn } from '@writ/engine-api';
import { formatDuration, hasCode, WritError } from '@writ/kernel';
import type { Agent } from '../choice/roster.ts';

/** How long a program may take to exit once it has answered. */
const EXIT_MS = 30_000;

export interface Watch {
  /** Writ is serving one of the agent's tool calls, so the agent has reason to be quiet. */
  busy(): boolean;
}

/** Takes one turn, and ends an agent that has gone silent. Each way of failing gets its own code and hint. */
export async function watchTurn(agent: Agent, turn: AgentTurn, { busy }: Watch): Promise<AgentReply> {
  const silence = new AbortController();
  let answered = false;
  let timer: NodeJS.Timeout | undefined;
  const listen = () => {
    const ms = answered ? Math.min(EXIT_MS, agent.silenceMs) : agent.silenceMs;
    const what = answered ? `it claimed to be done, and had not exited after` : 'it printed nothing for';
    const giveUp = () => silence.abort(new WritError('agent_silent', `${what} ${formatDuration(ms)}`));
    clearTimeout(timer);
    timer = setTimeout(() => (busy() ? listen() : giveUp()), ms);
  };
  const emit = (event: AgentEvent) => {
    answered ||= event.type === 'answered';
    listen();
    turn.emit(event);
  };
  try {
    return await agent.adapter.turn({
      ...turn,
      emit,
      signal: AbortSignal.any([turn.signal, silence.signal]),
      async spawn(request) {
        const child = await turn.spawn({
          ...request,
          onOutput(stream, text) {
            listen();
            request.onOutput?.(stream, text);
          },
        });
        listen();
        return child;
      },
    });
  } catch (error) {
    throw turn.signal.aborted ? turn.signal.reason : explain(agent, error);
  } finally {
    clearTimeout(timer);
  }
}

const KEPT = 'Its changes so far are kept, and "writ resume last" lets it go on from them.';

const FAILURES: Readonly<Record<string, { says: string; retryable: boolean; hint(agent: Agent): string }>> = {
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
  agent_lost: { says: 'was lost', retryable: true, hint: () => KEPT },
  agent_silent: {
    says: 'went silent',
    retryable: true,
    hint: ({ name }) => `${KEPT} If it needs longer, raise agents.${name}.silence in writ.yaml.`,
  },
  agent_failed: { says: 'failed', retryable: false, hint: () => 'See what it did with: writ logs last' },
};

/** Words an adapter's error, or one from starting its program, for the user. */
export function explain(agent: Agent, error: unknown): unknown {
  if (!(error instanceof WritError)) return error;
  const code = hasCode(error, 'program_missing')
    ? 'agent_missing'
    : hasCode(error, 'exit_status')
      ? 'agent_lost'
      : error.code;
  const failure = FAILURES[code];
  if (!failure) return error;
  const hint = (code === error.code && error.data.hint) || failure.hint(agent);
  return new WritError(code, `${agent.name} ${failure.says}: ${error.message}`, { hint, retryable: failure.retryable });
}

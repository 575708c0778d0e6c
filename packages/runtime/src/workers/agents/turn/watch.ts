import type { AgentEvent, AgentReply, AgentTurn } from '@writ/engine-api';
import { formatDuration, WritError } from '@writ/kernel';
import type { Agent } from '../../../registry/agents.ts';
import { explain } from './failures.ts';

/** How long a program may take to exit once it has answered. */
const EXIT_MS = 30_000;

/**
 * Takes one turn, and ends an agent that has gone silent, unless Writ is `busy` with one of its tool calls. Each way of
 * failing gets its own code and hint.
 */
export async function watchTurn(run: string, agent: Agent, turn: AgentTurn, busy: () => boolean): Promise<AgentReply> {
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
    const reply = await agent.adapter.turn({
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
    // No compiler has checked a plugin's adapter.
    if (typeof reply?.text !== 'string') throw new WritError('agent_failed', 'its adapter must return {text}');
    return reply;
  } catch (error) {
    throw turn.signal.aborted ? turn.signal.reason : explain(run, agent, error);
  } finally {
    clearTimeout(timer);
  }
}

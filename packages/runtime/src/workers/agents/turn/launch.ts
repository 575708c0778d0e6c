import type { AgentEvent, AgentReply, AgentTurn, Budget, ToolEndpoint } from '@writ/engine-api';
import { hasCode } from '@writ/kernel';
import { overBudget, spentOf } from '../../../budget/limits.ts';
import { markUnmetered, openMeter, stepUsage } from '../../../budget/spending.ts';
import type { Step } from '../../../model/context.ts';
import type { Place } from '../../../model/place.ts';
import type { Agent } from '../../../registry/agents.ts';
import { confineAgent } from '../../../sandbox/confine.ts';
import { requireProgram } from './failures.ts';
import { NO_COMMITS } from './prompts.ts';
import { openTranscript } from './transcript.ts';
import { watchTurn } from './watch.ts';

export interface Launch extends Pick<AgentTurn, 'prompt' | 'access' | 'model' | 'schema' | 'session' | 'signal'> {
  readonly agent: Agent;
  readonly place: Place;
  readonly budget: Budget | undefined;
  readonly tools?: ToolEndpoint & { busy(): boolean };
  /** It has had a turn in this step already. */
  readonly follows?: boolean;
  /** Told when it first uses a tool. */
  onAct?(): void;
}

/** Runs an agent's program for one turn: confined, metered, and streamed to the step's log. */
export async function launch(
  step: Step,
  { agent, place, budget, tools, follows, onAct, ...turn }: Launch,
): Promise<AgentReply> {
  const { run, node } = step;
  const program = await requireProgram(run, agent);
  const { env, sandbox: rules } = confineAgent(run, place, agent.footprint(run.parts.env), turn.access);
  const sandbox = rules && tools ? { ...rules, hosts: [...rules.hosts, new URL(tools.url).host] } : rules;
  const isBriefed = follows && turn.session;
  const prompt = sandbox && turn.access === 'edit' && !isBriefed ? `${turn.prompt}\n\n${NO_COMMITS}` : turn.prompt;

  const transcript = openTranscript(step, agent.name);
  const meter = openMeter(step);
  const spent = new AbortController();
  let [hasWorked, hasCost] = [false, false];
  const emit = (event: AgentEvent) => {
    hasWorked ||= event.type !== 'notice' && event.type !== 'answered';
    transcript.add(event);
    if (event.type === 'tool') onAct?.();
    if (event.type !== 'usage') return;
    meter(event.usage);
    hasCost ||= event.usage.usd !== null;
    const over = overBudget(budget, spentOf(stepUsage(node)));
    if (over) spent.abort(over);
  };
  try {
    const reply = await watchTurn(
      run.id,
      agent,
      {
        ...turn,
        prompt: run.credentials.secrets.mask(prompt),
        command: [program, ...agent.command.slice(1)],
        cwd: place.directory,
        env,
        tools,
        sandboxed: sandbox !== undefined,
        signal: AbortSignal.any([turn.signal, spent.signal]),
        emit,
        spawn: (request) =>
          run.parts.processes.spawn({
            ...request,
            sandbox,
            onSpawn: (group) => run.record({ type: 'step.spawned', step: node.path, group }),
          }),
      },
      () => tools?.busy() ?? false,
    );
    hasWorked = true;
    spent.signal.throwIfAborted();
    return reply;
  } catch (error) {
    // An agent that was stopped may have spent more than it reported.
    hasWorked ||= turn.signal.aborted || hasCode(error, 'agent_silent');
    throw error;
  } finally {
    transcript.close();
    if (hasWorked && !hasCost) markUnmetered(step);
  }
}

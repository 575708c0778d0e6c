import type { AgentReply } from '@writ/engine-api';
import { hasCode, type Json, toErrorData } from '@writ/kernel';
import { awaitBudget } from '../../budget/limits.ts';
import { markUnmetered } from '../../budget/spending.ts';
import type { Step } from '../../model/context.ts';
import { logNote, note, noted } from '../../model/notes.ts';
import type { Place } from '../../model/place.ts';
import type { StepNotes } from '../../model/stored/notes.ts';
import { previousAttempt, turnsUpTo } from './attempts.ts';
import type { AgentChoice } from './choice/auto.ts';
import { observeTurn, type TurnRequest } from './observed-turn.ts';
import { awaitHost } from './reported-turn.ts';
import type { Task } from './task.ts';
import { callsOf } from './tools/calls.ts';
import { queuedCalls, settleCalls } from './tools/queue.ts';
import { checkAnswer } from './turn/answer.ts';
import { approvalPrompt, INTERRUPTED, repairPrompt, withSchema } from './turn/prompts.ts';

export type Answer = {
  readonly agent: string;
  readonly model: string | null;
  readonly text: string;
  readonly data: Json;
  readonly problems: readonly string[];
};

type Turn = StepNotes[`turn ${number}`];

/**
 * A step's conversation. Each turn is journaled when it ends, so when the worker is called again the same prompts
 * replay the finished turns, and only the first unfinished one reaches an agent.
 */
export function converse(step: Step, task: Task, place: Place): (prompt: string) => Promise<Answer> {
  const earlier = turnsUpTo(previousAttempt(step.node));
  let turn = earlier.length;
  let session = (earlier.at(-1) ?? task.continues)?.session;

  async function say(words: string): Promise<Turn> {
    turn++;
    // An agent that cannot continue a conversation is told the task again.
    const prompt = withSchema(turn > 1 && !session ? `${task.prompt}\n\n${words}` : words, task.schema);
    if (!noted(step.node, `turn ${turn}`)) {
      await takeTurn(step, { task, place, turn, prompt, session });
      await step.run.flush();
    }
    const taken = noted(step.node, `turn ${turn}`) as Turn;
    session = taken.session;
    const results = await settleCalls(step, place, taken.queued);
    return results.length > 0
      ? say(
          approvalPrompt(
            results,
            callsOf(step.node).some(({ question }) => question),
          ),
        )
      : taken;
  }

  async function ask(prompt: string, repairs: number): Promise<Answer> {
    const reply = await say(prompt);
    const checked = task.schema ? await checkAnswer(reply, task.schema) : { data: reply.data ?? null, problems: [] };
    if (checked.problems.length > 0 && repairs > 0) return ask(repairPrompt(checked.problems), repairs - 1);
    return { agent: reply.agent, model: reply.model ?? null, text: reply.text, ...checked };
  }

  return (prompt) => ask(prompt, 1);
}

async function takeTurn(step: Step, request: TurnRequest): Promise<void> {
  const agent = noted(step.node, 'agent')?.agent ?? request.task.agent;
  const { turn, task, prompt } = request;
  const wasCutShort = noted(step.node, 'acting') === turn;
  // The last owner was killed during this turn, so its cost is unknown.
  if (noted(step.node, 'at work')) markUnmetered(step);
  const keep = (reply: AgentReply) => {
    note(step, 'conversation', { agent, session: reply.session });
    note(step, `turn ${turn}`, { ...reply, agent, queued: queuedCalls(step) });
  };
  if (agent === 'host') return keep(awaitHost(step, request));
  try {
    awaitBudget(step);
    await observeTurn(step, agent, { ...request, prompt: wasCutShort ? `${prompt}\n\n${INTERRUPTED}` : prompt }, keep);
  } catch (error) {
    const [next] = task.fallback?.slice(noted(step.node, 'fallbacks') ?? 0) ?? [];
    const isUntouched = turn === 1 && !task.continues && noted(step.node, 'acting') === undefined;
    if (next === undefined || !isUntouched || !hasCode(error, 'agent_missing', 'agent_rate_limited')) throw error;
    note(step, 'fallbacks', (noted(step.node, 'fallbacks') ?? 0) + 1);
    noteChoice(step, { agent: next, reason: 'fallback', detail: toErrorData(error).message });
    return takeTurn(step, request);
  }
}

export function noteChoice(step: Step, choice: AgentChoice): void {
  note(step, 'agent', choice);
  if (choice.detail) logNote(step, `${choice.agent} takes the step (${choice.reason}): ${choice.detail}`);
}

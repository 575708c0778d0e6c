import type { AgentReply } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import { startClock } from '../../budget/clock.ts';
import type { Step } from '../../model/context.ts';
import { logNote, note, noted } from '../../model/notes.ts';
import type { Place } from '../../model/place.ts';
import { findAgent, requireFeatures, rosterOf } from '../../registry/agents.ts';
import { modelFamilies, modelFor } from '../../registry/models.ts';
import { featuresOf, type Task } from './task.ts';
import { offerTools } from './tools/toolset.ts';
import { launch } from './turn/launch.ts';
import { governTurn } from './turn/permit.ts';

/** One turn, as the conversation asks for it. */
export interface TurnRequest {
  readonly task: Task;
  readonly place: Place;
  readonly turn: number;
  readonly prompt: string;
  readonly session: JsonObject | undefined;
}

/** A turn that Writ runs itself, with the step's tools, within the step's limits. `keep` journals its reply. */
export async function observeTurn(
  step: Step,
  name: string,
  { task, place, turn, prompt, session }: TurnRequest,
  keep: (reply: AgentReply) => void,
): Promise<void> {
  const { parts, charter } = step.run;
  const { access, budget, schema } = task;
  const agent = requireFeatures(findAgent(rosterOf(charter, parts.agents), name), featuresOf(task));
  const choice = modelFor(agent, modelFamilies(charter, parts.agents), task);
  const model = choice.model ?? undefined;
  if (turn === 1) note(step, 'model', choice);
  if (turn === 1 && choice.source === 'same-family-fallback')
    logNote(step, `${task.model} is not one of ${name}'s models, so it runs ${model ?? 'its default'}`);

  async function take(): Promise<AgentReply> {
    const over = new AbortController();
    const signal = AbortSignal.any([step.cancel, step.deadline, over.signal]);
    const tools = await offerTools({ step, task, place, turn, signal });
    const stopClock = startClock(step, budget, over);
    const onAct = () => noted(step.node, 'acting') === turn || note(step, 'acting', turn);
    const asked = { agent, place, access, budget, signal, prompt, model, schema, session };
    note(step, 'at work', true);
    try {
      return await launch(step, { ...asked, tools, onAct, follows: turn > 1 });
    } finally {
      note(step, 'at work', false);
      stopClock();
      over.abort(new WritError('cancelled', 'the turn that asked for it has ended'));
      await tools?.close();
    }
  }

  const start = { agent: name, access, turn, delegate: task.delegate };
  await governTurn(step, start, take, (reply) => keep({ ...reply, model: reply.model ?? model }));
}

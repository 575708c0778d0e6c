import type { AgentReply } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import type { Step } from '../../drive/run.ts';
import type { Place } from '../../placement/place.ts';
import { overBudget, requireBudget } from '../budget/limits.ts';
import { modelFamilies, modelFor } from '../choice/models.ts';
import { findAgent, requireFeatures, rosterOf } from '../choice/roster.ts';
import { note, noted, tell } from '../notes.ts';
import { featuresOf, type Task } from '../task.ts';
import { offerTools } from '../tools/toolset.ts';
import { launch } from './launch.ts';
import { asAction } from './permit.ts';

/** One turn, as the conversation asks for it. */
export interface Request {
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
  { task, place, turn, prompt, session }: Request,
  keep: (reply: AgentReply) => void,
): Promise<void> {
  const { parts, charter } = step.run;
  const { access, budget, schema, tier } = task;
  const roster = rosterOf(charter, parts.agents);
  const families = modelFamilies(charter, parts.agents);
  const agent = requireFeatures(findAgent(roster, name), featuresOf(task));
  const choice = modelFor(agent, families, task);
  if (turn === 1) note(step, 'model', choice);
  if (turn === 1 && choice.source === 'same-family-fallback')
    tell(step, `${task.model} is not one of ${name}'s models, so it runs ${choice.model ?? 'its default'}`);

  const ended = new AbortController();
  const signal = AbortSignal.any([step.cancel, step.deadline, ended.signal]);
  const common = { place, access, budget, signal };
  const handOff = async (to: string, errand: string): Promise<JsonObject> => {
    requireBudget(step);
    const helper = requireFeatures(findAgent(roster, to), featuresOf({ access }));
    const model =
      modelFor(helper, families, { tier: helper.family === undefined ? undefined : tier }).model ?? undefined;
    const reply = await asAction(step, { agent: to, access, actor: 'agent', granted: true }, () =>
      launch(step, { ...common, agent: helper, prompt: errand, model }),
    );
    return { agent: to, model: reply.model ?? model ?? null, text: reply.text };
  };
  const offered =
    task.tools?.length || task.delegate?.length ? await offerTools({ step, task, place, turn, handOff }) : undefined;
  const server = offered && (await parts.hostTools(offered.toolset));
  const stopClock = startClock(step, task, ended);
  const wrapUp = async () => {
    stopClock();
    ended.abort(new WritError('cancelled', 'the turn that asked for it has ended'));
    await server?.close();
    await Promise.all(offered?.pending ?? []);
  };
  let wrapping: Promise<void> | undefined;
  const close = () => (wrapping ??= wrapUp());
  try {
    const tools = server && { ...server, busy: () => offered.pending.size > 0 };
    const model = choice.model ?? undefined;
    const onAct = () => noted(step.node, 'acting') === turn || note(step, 'acting', turn);
    const take = () => launch(step, { ...common, agent, prompt, model, schema, session, tools, onAct }).finally(close);
    await asAction(step, { agent: name, access, turn }, take, (reply) =>
      keep({ ...reply, model: reply.model ?? model }),
    );
  } finally {
    await close();
  }
}

/** Counts the time of the step's turns against its budget. */
function startClock(step: Step, { budget }: Task, ended: AbortController): () => void {
  const limit = budget?.durationMs;
  if (limit === undefined) return () => {};
  const { clock } = step.run.parts;
  const [before, from] = [noted<number>(step.node, 'duration') ?? 0, clock.now()];
  const expire = () => ended.abort(overBudget(budget, { durationMs: limit }));
  clock.sleep(limit - before, ended.signal).then(expire, () => {});
  return () => note(step, 'duration', before + clock.now() - from);
}

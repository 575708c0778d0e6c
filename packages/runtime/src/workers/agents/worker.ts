import type { AgentWork, FileChange } from '@writ/engine-api';
import { type Json, type JsonObject, WritError } from '@writ/kernel';
import { stepUsage } from '../../budget/spending.ts';
import { renderFor, type Step } from '../../model/context.ts';
import { logNote, noted, once } from '../../model/notes.ts';
import type { Place } from '../../model/place.ts';
import type { WorkLine } from '../../model/stored/notes.ts';
import { markUntrusted } from '../../placement/trust.ts';
import { changesIn, commitWork, stampOf, workIn } from '../../placement/work.ts';
import { fixable } from '../../strategies/mending.ts';
import { judgeGates } from '../gates/judge.ts';
import { blocks, refuseBlocked, type Verdict } from '../gates/verdict.ts';
import { asAttempt, previousAttempt } from './attempts.ts';
import { noteFailure, passesByHand } from './by-hand.ts';
import { chooseAgent } from './choice/choose.ts';
import { recordOutcome } from './choice/outcomes.ts';
import { type Answer, converse, noteChoice } from './conversation.ts';
import { finishMending } from './mend.ts';
import { openAttempt } from './opening.ts';
import { askWithQueued, listen } from './queued.ts';
import { asText, type Task, taskOf } from './task.ts';
import { reachesTree } from './tools/operations.ts';
import { gatePrompt } from './turn/prompts.ts';

type Judged = { readonly changes: readonly FileChange[]; readonly verdicts: readonly Verdict[] };

type Work = { readonly task: Task; readonly place: Place; readonly writes: boolean; readonly line: WorkLine };

/** One attempt at an agent step: the agent works, and the gates judge. */
export function runAgent(work: AgentWork, attempt: Step): Promise<Json> {
  return asAttempt(attempt, async (step) => {
    if (!step.node.notes?.has('agent') || previousAttempt(step.node)) listen(step);
    const task = await once(step, 'task', () => taskOf(work, step));
    if (!noted(step.node, 'agent')) {
      noteChoice(step, await chooseAgent(step, task));
      if (work.session && !task.continues)
        logNote(step, `${work.session} has had no conversation, so a new one begins`);
    }
    const writes = task.access === 'edit' || (await reachesTree(step.run.parts.providers, task.tools));
    const line = { kind: 'prompt', text: asText(renderFor(step, work.prompt), work.prompt) } as const;
    return workIn(step, { writes, line }, (place) =>
      workOn(step, { task, place, writes, line }).catch(async (error) => {
        // The step's own error is the one to tell.
        await noteFailure(step, task, place, error).catch(() => {});
        throw error;
      }),
    );
  });
}

async function workOn(step: Step, { task, place, writes, line }: Work): Promise<Json> {
  const { run } = step;
  const { prompt: first, since } = await once(step, 'opening', () => openAttempt(step, task, place));
  if (first === null) return null;
  const before = writes ? await once(step, 'before', () => stampOf(run, place)) : undefined;
  const byHand = await passesByHand(step, task, place);
  if (byHand) return { ...outputOf(step, place, byHand.answer, byHand.judged), byHand: true };
  if (writes) await markUntrusted(run, place);
  const ask = converse(step, task, { ...place, untrusted: place.untrusted || writes });

  // It goes round again only for work that has `attempts` of its own.
  for (let [attempt, prompt] = [1, first]; ; attempt++) {
    const answer = attempt === 1 ? await askWithQueued(step, ask, prompt) : await ask(prompt);
    const judged = await once(step, `attempt ${attempt}`, async (): Promise<Judged> => {
      if (task.mends) await finishMending(step, place, answer.agent);
      if (writes) await commitWork(step, place, line);
      const changes = before ? await changesIn(run, place, before.tree, (await stampOf(run, place)).tree) : [];
      return { changes, verdicts: await judge(step, task, answer, { attempt, since }) };
    });
    const output = outputOf(step, place, answer, judged);
    if (answer.problems.length > 0) throw mismatch(answer, output);
    const failed = fixable(judged.verdicts);
    if (failed.length === 0 || attempt >= (task.attempts ?? 1)) {
      refuseBlocked(judged.verdicts, output, task.gates);
      return output;
    }
    prompt = gatePrompt(failed);
  }
}

/** Has the gates judge one attempt, and adds what they say to the agent's record. */
async function judge(
  step: Step,
  { gates }: Task,
  { agent, model, problems }: Answer,
  { attempt, since }: { attempt: number; since: string | undefined },
) {
  if (gates.length === 0 || problems.length > 0) return [];
  const { run, node } = step;
  const verdicts = await judgeGates(step, gates, { since });

  const decisive = verdicts.filter(({ severity }) => severity === 'blocking');
  const failed = decisive.some(({ verdict, reason }) => verdict === 'fail' || reason === 'no_changes');
  if (failed || (decisive.length > 0 && !decisive.some(blocks))) {
    const outcome = { capability: run.state.start.capability, agent, model, passed: !failed };
    const key = `${run.id}/${node.path}/${node.startedAt}/${attempt}`;
    await recordOutcome(await run.parts.store(), run.charter.project, key, outcome);
  }
  return verdicts;
}

function outputOf({ node }: Step, { lane }: Place, { text, data, agent, model }: Answer, judged: Judged): JsonObject {
  const label = agent === 'host' ? 'reported' : 'observed';
  return { text, data, agent, model, lane, ...judged, usage: stepUsage(node), label };
}

function mismatch({ agent, problems }: Answer, output: JsonObject): WritError {
  const hint = 'Say in the prompt what each field is for, or loosen the schema.';
  return new WritError('schema_mismatch', `the answer of ${agent} does not fit the schema: ${problems.join('; ')}`, {
    hint,
    output,
  });
}

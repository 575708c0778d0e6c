import type { AgentWork, FileChange } from '@writ/engine-api';
import { type Json, type JsonObject, WritError } from '@writ/kernel';
import { stepUsage } from '../../budget/spending.ts';
import { renderFor, type Step } from '../../model/context.ts';
import { logNote, noted, once } from '../../model/notes.ts';
import type { Place } from '../../model/place.ts';
import { markUntrusted } from '../../placement/trust.ts';
import { changesIn, commitWork, stampOf, workIn } from '../../placement/work.ts';
import { judgeGates } from '../gates/judge.ts';
import { blocks, refuseBlocked, type Verdict } from '../gates/verdict.ts';
import { chooseAgent } from './choice/choose.ts';
import { recordOutcome } from './choice/outcomes.ts';
import { type Answer, converse, noteChoice } from './conversation.ts';
import { asText, type Task, taskOf } from './task.ts';
import { reachesTree } from './tools/operations.ts';
import { gatePrompt } from './turn/prompts.ts';

type Judged = { readonly changes: readonly FileChange[]; readonly verdicts: readonly Verdict[] };

/** No agent can fix a check that cannot start, or that the sandbox has stopped. */
const NOT_FIXABLE: readonly (string | null | undefined)[] = ['not_runnable', 'sandbox_refused'];

/** An agent step: the agent works, the gates judge, and it tries again with their log while it has attempts left. */
export async function runAgent(work: AgentWork, step: Step): Promise<Json> {
  const task = await once(step, 'task', () => taskOf(work, step));
  if (!noted(step.node, 'agent')) {
    noteChoice(step, await chooseAgent(step, task));
    if (work.session && !task.continues) logNote(step, `${work.session} has had no conversation, so a new one begins`);
  }
  const writes = task.access === 'edit' || (await reachesTree(step.run.parts.providers, task.tools));
  const line = { kind: 'prompt', text: asText(renderFor(step, work.prompt), work.prompt) } as const;
  return workIn(step, { writes, line }, async (place) => {
    const before = writes ? await once(step, 'before', () => stampOf(step.run, place)) : undefined;
    if (writes) await markUntrusted(step.run, place);
    const ask = converse(step, task, { ...place, untrusted: place.untrusted || writes });

    for (let [attempt, prompt] = [1, task.prompt]; ; attempt++) {
      const answer = await ask(prompt);
      const judged = await once(step, `attempt ${attempt}`, async (): Promise<Judged> => {
        if (writes) await commitWork(step, place, line);
        const changes = before
          ? await changesIn(step.run, place, before.tree, (await stampOf(step.run, place)).tree)
          : [];
        return { changes, verdicts: await judge(step, task, answer, attempt) };
      });
      const output = outputOf(step, place, answer, judged);
      if (answer.problems.length > 0) throw mismatch(answer, output);
      const blocking = judged.verdicts.filter(blocks);
      if (blocking.length === 0) return output;
      const isOver = attempt >= (task.attempts ?? 1) || blocking.some(({ reason }) => NOT_FIXABLE.includes(reason));
      if (isOver) refuseBlocked(blocking, output, task.gates);
      prompt = gatePrompt(blocking);
    }
  });
}

/** Has the gates judge one attempt, and adds what they say to the agent's record. */
async function judge(step: Step, { gates }: Task, { agent, model, problems }: Answer, attempt: number) {
  if (gates.length === 0 || problems.length > 0) return [];
  const { run, node } = step;
  const verdicts = await judgeGates(step, gates);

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

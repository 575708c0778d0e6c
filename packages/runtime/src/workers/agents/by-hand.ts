import { digest, hasCode } from '@writ/kernel';
import { type Step, Waiting } from '../../model/context.ts';
import { logNote, note, noted, noteRun, once, runNoted } from '../../model/notes.ts';
import type { Place } from '../../model/place.ts';
import type { StepNotes } from '../../model/stored/notes.ts';
import { changesIn, stampOf } from '../../placement/work.ts';
import { judgeGates } from '../gates/judge.ts';
import { blocks } from '../gates/verdict.ts';
import { turnsUpTo } from './attempts.ts';
import type { Answer } from './conversation.ts';
import type { Task } from './task.ts';
import { checkAnswer } from './turn/answer.ts';

/* A resume forgets a failed step, so how it left its tree is a note of the run's. */

export async function noteFailure(step: Step, task: Task, place: Place, error: unknown): Promise<void> {
  const { run, node } = step;
  const before = noted(node, 'before')?.tree;
  if (error instanceof Waiting || hasCode(error, 'cancelled') || !before || task.gates.length === 0) return;
  // Outside a lane, an edit is no sign that somebody has done the agent's work for it.
  if (place.tree.kind !== 'lane' && !hasCode(error, 'gate_failed')) return;
  const last = turnsUpTo(node).at(-1);
  noteRun(run, `left ${node.key}`, {
    step: node.path,
    startedAt: node.startedAt,
    task: digestOf(step, task),
    before,
    tree: (await stampOf(run, place)).tree,
    conversation: noted(node, 'conversation'),
    answer: last && { text: last.text, data: last.data ?? null, model: last.model ?? null },
  });
}

/** If the tree has changed since the step failed and now passes its gates, no agent is needed. Its last answer stands. */
export async function passesByHand(
  step: Step,
  task: Task,
  place: Place,
): Promise<{ answer: Answer; judged: StepNotes[`attempt ${number}`] } | undefined> {
  const { run, node } = step;
  const left = runNoted(run.state, `left ${node.key}`);
  const isResumed = left && run.state.nodes.get(left.step)?.startedAt !== left.startedAt;
  if (!isResumed || left.task !== digestOf(step, task) || turnsUpTo(node).length > 0) return undefined;
  const { text = '', data = null, model = null } = left.answer ?? {};
  const checked = task.schema
    ? await checkAnswer({ text, data: data ?? undefined }, task.schema)
    : { data, problems: [] };
  if (checked.problems.length > 0) return undefined;

  const judged = await once(step, 'by hand', async () => {
    const { tree } = await stampOf(run, place);
    if (tree === left.tree) return null;
    logNote(step, 'The files have changed since this step failed, so its gates go first');
    return { changes: await changesIn(run, place, left.before, tree), verdicts: await judgeGates(step, task.gates) };
  });
  if (!judged || judged.verdicts.some(blocks)) return undefined;
  if (left.conversation) note(step, 'conversation', left.conversation);
  const agent = left.conversation?.agent ?? noted(node, 'agent')?.agent ?? task.agent;
  return { answer: { agent, model, text, ...checked }, judged };
}

const digestOf = ({ run }: Step, { prompt }: Task) => digest(run.credentials.secrets.seal(prompt));

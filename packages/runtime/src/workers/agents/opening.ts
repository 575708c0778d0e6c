import type { Step } from '../../model/context.ts';
import { noted } from '../../model/notes.ts';
import type { Place } from '../../model/place.ts';
import type { Continued, StepNotes } from '../../model/stored/notes.ts';
import { keptTree } from '../../placement/kept.ts';
import { cutPatch } from '../../placement/patch.ts';
import { baseOf, changesIn, stampOf } from '../../placement/work.ts';
import { workspaceOf } from '../../placement/workspace.ts';
import { failedGates } from '../../strategies/mending.ts';
import { previousAttempt } from './attempts.ts';
import { beginMending } from './mend.ts';
import type { Task } from './task.ts';
import { basePrompt, gatePrompt, handOverPrompt, QUESTIONS } from './turn/prompts.ts';

type Opening = StepNotes['opening'];

/** Readies the tree for an attempt, and finds its first words. They are null if there is nothing to do. */
export async function openAttempt(step: Step, task: Task, place: Place): Promise<Opening> {
  if (task.mends) return { prompt: await beginMending(step, place) };
  const previous = previousAttempt(step.node);
  if (previous) return { ...noted(previous, 'opening'), prompt: gatePrompt(failedGates(previous)) };

  const { continues } = step.run.state.start;
  const since = continues && (await catchUp(step, place));
  const paragraphs = [
    continues && !task.continues ? await handOver(step, continues, task, place) : task.prompt,
    task.access === 'read' && !continues && (await describeBase(step, place)),
    task.questions && QUESTIONS,
  ];
  return { prompt: paragraphs.filter(Boolean).join('\n\n'), since };
}

/** A lane that has landed goes on from all that primary holds. Its gates then judge only what is new. */
async function catchUp({ run }: Step, place: Place): Promise<string | undefined> {
  const kept = keptTree(run, place);
  if (place.tree.kind !== 'lane' || !kept?.landed || kept.commit !== kept.landed || kept.pending) return undefined;
  await (await workspaceOf(run, place.repo)).merging?.catchUp(place.tree.lane);
  return (await stampOf(run, place)).commit ?? undefined;
}

async function handOver({ run }: Step, earlier: Continued, { prompt }: Task, place: Place): Promise<string> {
  const from = earlier.before ?? (await baseOf(run, place));
  const diff = from && (await (await workspaceOf(run, place.repo)).diff(from, (await stampOf(run, place)).tree));
  return handOverPrompt({ ...earlier, diff: cutPatch(run, diff ?? '').text, prompt });
}

/** An agent that only reads is often a reviewer, and cannot know which of the files are the work. */
async function describeBase({ run }: Step, place: Place): Promise<string | undefined> {
  const base = await baseOf(run, place);
  if (!base) return undefined;
  const { tree } = await stampOf(run, place);
  const changes = await changesIn(run, place, base, tree);
  return changes.length > 0 ? basePrompt(base, tree, changes) : undefined;
}

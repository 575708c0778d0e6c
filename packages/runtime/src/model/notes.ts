import type { Json } from '@writ/kernel';
import type { RunContext, Step } from './context.ts';
import type { Node, RunState } from './state/state.ts';
import type { Listed } from './stored/fields.ts';
import type { RunNotes, StepNotes } from './stored/notes.ts';

export function note<Name extends keyof StepNotes, Value extends StepNotes[Name]>(
  step: Step,
  name: Name,
  value: Value & Listed<Value, StepNotes[Name]>,
): void {
  step.run.record({ type: 'step.noted', step: step.node.path, name, value: asStored(value) });
}

export function noteRun<Name extends keyof RunNotes, Value extends RunNotes[Name]>(
  run: RunContext,
  name: Name,
  value: Value & Listed<Value, RunNotes[Name]>,
): void {
  run.record({ type: 'run.noted', name, value: asStored(value) });
}

export const noted = <Name extends keyof StepNotes>(node: Node | undefined, name: Name) =>
  node?.notes?.get(name) as StepNotes[Name] | undefined;

export const runNoted = <Name extends keyof RunNotes>({ notes }: RunState, name: Name) =>
  notes.get(name) as RunNotes[Name] | undefined;

/** The notes whose names begin with this word, in the order in which they were first made. */
export function allNoted<Word extends 'call' | 'turn' | 'queued' | 'tree' | 'verdicts'>(
  owner: Node | RunState | undefined,
  word: Word,
) {
  const found = [...(owner?.notes ?? [])].filter(([name]) => name.startsWith(`${word} `));
  return found.map(([, value]) => value as (StepNotes & RunNotes)[`${Word} ${number}`]);
}

/** Does something at most once in a step. A worker that is called again gets the journaled result, and so catches up. */
export async function once<Name extends keyof StepNotes, Value extends StepNotes[Name]>(
  step: Step,
  name: Name,
  compute: (() => Value | Promise<Value>) & Listed<Value, StepNotes[Name]>,
): Promise<StepNotes[Name]> {
  if (!step.node.notes?.has(name)) {
    step.run.record({ type: 'step.noted', step: step.node.path, name, value: asStored(await compute()) });
    await step.run.flush();
  }
  return noted(step.node, name) as StepNotes[Name];
}

export function logNote({ run, node }: Step, text: string): void {
  run.record({ type: 'step.log', step: node.path, stream: 'note', text: `${text}\n` });
}

/** Exactly what a resumed run would read back. */
const asStored = (value: unknown): Json => JSON.parse(JSON.stringify(value));

import type { Json } from '@writ/kernel';
import type { Step } from './context.ts';
import type { Node } from './state/state.ts';

export function note({ run, node }: Step, name: string, value: object | boolean | number): void {
  // Exactly what a resumed run would read back.
  run.record({ type: 'step.noted', step: node.path, name, value: JSON.parse(JSON.stringify(value)) as Json });
}

export function noted<T>(node: Node | undefined, name: string): T | undefined {
  return node?.notes?.get(name) as T | undefined;
}

/** Does something at most once in a step. A worker that is called again gets the journaled result, and so catches up. */
export async function once<T extends object>(step: Step, name: string, compute: () => T | Promise<T>): Promise<T> {
  if (!step.node.notes?.has(name)) {
    note(step, name, await compute());
    await step.run.flush();
  }
  return noted(step.node, name) as T;
}

export function tell({ run, node }: Step, text: string): void {
  run.record({ type: 'step.log', step: node.path, stream: 'note', text: `${text}\n` });
}

import type { FoundSecret } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import type { Learned } from '../model/credentials.ts';
import type { Event } from '../model/events.ts';
import type { Providers } from '../model/parts.ts';
import { lineage, type Node, type RunState } from '../model/state/state.ts';
import type { Found } from '../registry/operations.ts';
import { marked, namedAsSecret, recognized, textsAt } from './find.ts';

/** Writ's own words, in nearly every event. To look through them would slow each step. */
const STRUCTURE = new Set(['type', 'step', 'status']);

/** The part of a run that learns secrets. */
export interface Learner {
  readonly parts: { readonly providers: Providers };
  readonly state: RunState;
  readonly credentials: { readonly learned: Learned };
}

export function learnFromAction(run: Learner, found: Found, part: 'params' | 'output', value: Json): void {
  learn(run, [...marked(found, part, value), ...recognized(run.parts.providers, value)]);
}

/** Called before an event is stored. A log comes in pieces, so it is read whole elsewhere. */
export function learnFromEvent(run: Learner, event: Event): void {
  if (event.type === 'step.log') return;
  for (const field in event) {
    const value: unknown = event[field as keyof Event];
    if (typeof value === 'object' || (typeof value === 'string' && !STRUCTURE.has(field)))
      learn(run, recognized(run.parts.providers, value));
  }
  if (event.type === 'step.opened') learn(run, namedAsSecret(run.state.start.secretSources, 'inputs', event.inputs));
  if (event.type !== 'action.ended' && event.type !== 'step.closing' && event.type !== 'step.settled') return;
  const node = run.state.nodes.get(event.step);
  if (node?.item.kind === 'primitive' && node.item.work.type === 'set')
    learn(run, namedAsSecret(run.state.start.secretSources, 'vars', event.output, 'output'));
  for (const { id, path } of node ? usedAsSecret(run, node) : [])
    learn(run, textsAt(`steps.${id}`, event.output, path, ['output']));
}

/** The parts of a step's output that the plan puts in the place of a secret. A `retry` around it has its id. */
export function usedAsSecret({ state }: Learner, node: Node): { id: string; path: readonly string[] }[] {
  return (state.start.secretSources ?? []).flatMap(([root, id = '', field = 'output', ...path]) => {
    const isNamed = (each: Node) =>
      each.item.id === id && (each === node || (each.item.kind === 'compound' && each.item.wraps));
    return root === 'steps' && field === 'output' && lineage(node).some(isNamed) ? [{ id, path }] : [];
  });
}

export function learn({ state, credentials }: Learner, found: readonly FoundSecret[]): void {
  if (state.start.secretSources) for (const secret of found) credentials.learned.add(secret);
}

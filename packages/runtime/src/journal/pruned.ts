import type { Store } from '@writ/engine-api';
import { type Json, WritError } from '@writ/kernel';

/**
 * The fields whose large values pruning drops, each with what is read in its place. The others stay, since they give a
 * run its shape, or say what an approver was shown.
 */
export const PRUNED_FIELDS: Readonly<Record<string, Json | undefined>> = {
  output: undefined,
  text: '[pruned]\n',
  params: {},
  inputs: {},
  sets: {},
  bindings: {},
  before: undefined,
  undo: undefined,
};

// The chain is what says that a run was pruned. It is also kept here, so that a reader need not go to the chain's end.
const COLLECTION = 'pruned';

export const notePruned = (store: Store, run: string): Promise<void> => store.records(COLLECTION).put(run, true);

export const isPruned = async (store: Store, run: string): Promise<boolean> =>
  (await store.records(COLLECTION).get(run)) === true;

/** Only for Writ's own packages. */
export async function refuseIfPruned(store: Store, run: string): Promise<void> {
  if (await isPruned(store, run)) throw prunedError(run);
}

export function prunedError(run: string): WritError {
  return new WritError('invalid', `run ${run} was pruned, and its large values and logs are gone`, {
    hint: `It cannot be resumed, continued or undone. To see what is left: writ show ${run}`,
  });
}

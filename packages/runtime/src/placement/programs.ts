import type { Json } from '@writ/kernel';
import type { Step } from '../model/context.ts';
import type { Place } from '../model/place.ts';
import { RUN_PROGRAM } from '../model/plan.ts';
import { act } from '../operations/act.ts';
import { operationOf } from '../registry/operations.ts';

/** Runs the command of a gate or of set-up. It is safe to repeat, and no earlier result counts. */
export async function runProgram(
  step: Step,
  place: Place,
  name: string,
  argv: readonly string[],
  inWorktree?: boolean,
): Promise<Json> {
  const found = await operationOf(step.run, RUN_PROGRAM);
  return act(step, {
    ...found,
    params: { argv },
    place,
    name,
    inWorktree,
    idempotent: true,
    fresh: true,
    disposable: true,
  });
}

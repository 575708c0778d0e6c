import type { WorkOf } from '../../model/context.ts';
import type { Kind } from '../kind.ts';
import { simulateRollback } from './simulate.ts';
import { undoWrites } from './work.ts';

/** No step is spelled this way: `rollback` and `writ undo` compile to it. */
export const undoKind: Kind<WorkOf<'undo'>> = {
  compile: {},
  work: (_, step) => undoWrites(step),
  plan: (_, step) => undoWrites(step, { dryRun: true }),
  simulate: simulateRollback,
};

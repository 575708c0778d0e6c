import type { Work } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import { runAgent } from '../agents/worker.ts';
import { renderFor, type Step } from '../drive/run.ts';
import { gate } from '../gates/gate.ts';
import { land } from '../gates/land.ts';
import { approve } from './approve.ts';
import { operate } from './operation.ts';
import { wait } from './wait.ts';

/** Returns the step's output, or throws a WritError or `Waiting`. */
export type Worker<W extends Work = Work> = (work: W, step: Step) => Json | Promise<Json>;

export type Workers = { readonly [Type in Work['type']]: Worker<Extract<Work, { type: Type }>> };

export const WORKERS: Workers = {
  operation: operate,
  set: ({ values }, step) => renderFor(step, values),
  wait,
  approve,
  gate,
  agent: runAgent,
  land,
};

import { setTimeout as sleep } from 'node:timers/promises';
import { toErrorData } from '@writ/kernel';
import type { Database } from '../postgres/database.ts';
import { reserveUnsignalled } from '../postgres/handovers.ts';
import type { Signals } from './signals.ts';

const ROUND_MS = 250;

/** Tells Temporal of the requests that nobody has: a lock came free, or a client could not reach it. */
export async function relay(db: Database, signals: Signals, log: (line: string) => void, over: AbortSignal) {
  for (let wasFailing = false; !over.aborted; await sleep(ROUND_MS)) {
    try {
      const requests = await reserveUnsignalled(db);
      await Promise.all(requests.map(signals.wakeRun));
      if (requests.length > 0) wasFailing = false;
    } catch (error) {
      if (!wasFailing) log(`runs cannot be woken for now: ${toErrorData(error).message}`);
      wasFailing = true;
    }
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { showSealed, WritError } from '@writ/kernel';
import { pages, readEvents, readLarge } from '@writ/runtime';
import { evaluateIn, readWhole, stepDetail } from '@writ/runtime/internal';
import { answer } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { listRuns } from './list.ts';
import { logPage } from './logs.ts';
import { findRun, viewRun } from './lookup.ts';

const POLL_MS = 100;

export function inspectCalls(
  assembly: Assembly,
): Pick<Writ, 'runs' | 'show' | 'showStep' | 'eval' | 'value' | 'logs' | 'events'> {
  return {
    runs: (request = {}) => answer(() => listRuns(assembly, request)),

    show: ({ run, cursor }) => answer(() => viewRun(assembly, run, cursor)),

    showStep: ({ run, step }) =>
      answer(async () => {
        const { providers } = await assembly.project().then(({ parts }) => parts, assembly.ownParts);
        return stepDetail(await wholeRun(assembly, run), providers, step);
      }),

    eval: ({ run, expression }) =>
      answer(async () => ({ value: evaluateIn(await wholeRun(assembly, run), expression) })),

    value: ({ run, hash }) =>
      answer(async () => {
        const { id } = await findRun(assembly, run);
        const store = await assembly.store();
        for await (const page of pages((range) => store.entries(id, range))) {
          const holds = ({ body }: { body: string }) =>
            body.includes(hash) && JSON.parse(body).large?.output?.hash === hash;
          if (page.some(holds)) return { value: showSealed(await readLarge(store, hash, id)) };
        }
        throw new WritError('invalid', `run ${id} has no output with the hash "${hash}"`);
      }),

    logs: (request) => answer(() => logPage(assembly, request)),

    async *events({ run, after = 0, follow }, options) {
      const store = await assembly.store();
      for (
        let [ref, seen] = [run, after];
        !options?.signal?.aborted && !assembly.closing.aborted;
        await sleep(POLL_MS)
      ) {
        // Asked first, so that the last events of a run that has just stopped are still read.
        const { id, status } = await findRun(assembly, ref);
        ref = id;
        for await (const event of readEvents(store, id, seen)) {
          seen = event.seq;
          yield event;
        }
        if (!follow || status !== 'running') return;
      }
    },
  };
}

const wholeRun = async (assembly: Assembly, ref: string) =>
  readWhole(await assembly.store(), (await findRun(assembly, ref)).id);

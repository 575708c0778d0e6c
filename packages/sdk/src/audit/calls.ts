import { GUARD_ENTRY } from '@writ/engine-api';
import { allRuns, pages, readEvents, type ShownEvent, verify } from '@writ/runtime';
import { answer, failure, refusal, success } from '../api/envelope.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { findRun } from '../runs/lookup.ts';

const TAIL = 30;
/** How many of the latest runs the tail looks into, at least. */
const TAIL_RUNS = 50;

const isNotable = ({ type }: ShownEvent) => /^(action\.|guard\.|run\.(?!noted)|step\.answered)/.test(type);

export function auditCalls(assembly: Assembly): Writ['audit'] {
  return {
    tail: ({ limit = TAIL } = {}) =>
      answer(async () => {
        const store = await assembly.store();
        let events: ShownEvent[] = [];
        for (const { id, endedAt, capability } of await store.runs({
          limit: Math.max(limit, TAIL_RUNS),
          withGuard: true,
        })) {
          // An entry of the guard gets events after it has ended.
          const isPast = capability !== GUARD_ENTRY && endedAt !== undefined && endedAt < (events[0]?.at ?? 0);
          if (events.length >= limit && isPast) continue;
          const own: ShownEvent[] = [];
          for await (const event of readEvents(store, id)) if (isNotable(event)) own.push(event);
          events = [...own, ...events].sort((a, b) => a.at - b.at).slice(-limit);
        }
        return { events };
      }),

    async verify({ head } = {}) {
      try {
        const report = await verify(await assembly.store(), head);
        const [first, ...rest] = report.problems;
        if (first === undefined) return success(report);
        return refusal(
          { code: 'audit_failed', message: rest.length > 0 ? `${first} (and ${rest.length} more)` : first },
          report,
        );
      } catch (error) {
        return failure(error);
      }
    },

    async *export({ run } = {}) {
      const store = await assembly.store();
      const runs = run === undefined ? allRuns(store) : [await findRun(assembly, run)];
      for await (const page of run === undefined ? pages((range) => store.ledger(range)) : []) {
        for (const entry of page) yield { kind: 'ledger', ...entry };
      }
      const exported = new Set<string>();
      for await (const { id } of runs) {
        for await (const page of pages((range) => store.entries(id, range))) {
          for (const entry of page) {
            yield { kind: 'event', run: id, ...entry };
            for (const { hash } of Object.values<{ hash: string }>(JSON.parse(entry.body).large ?? {})) {
              if (!exported.has(hash)) yield { kind: 'value', hash, body: (await store.blob(hash)) ?? null };
              exported.add(hash);
            }
          }
        }
      }
    },
  };
}

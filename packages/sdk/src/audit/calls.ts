import { GUARD_ENTRY } from '@writ/engine-api';
import { type AuditReport, readEvents, type ShownEvent, verify } from '@writ/runtime';
import { signingKey } from '@writ/runtime/internal';
import { answer, failure, refusal, success } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { describeKey } from './dsse.ts';
import { signedExport } from './export.ts';
import { receipt } from './receipt.ts';
import { search } from './search.ts';
import { verifyFile } from './verify-file.ts';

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
        return judged(await verify(await assembly.store(), head));
      } catch (error) {
        return failure(error);
      }
    },

    search: (request = {}) => answer(() => search(assembly, request)),
    receipt: ({ run }) => answer(() => receipt(assembly, run)),
    key: () => answer(async () => describeKey(await signingKey(assembly.ownParts()))),
    verifyFile: (request) => verifyFile(assembly.cwd, request).then(judged, failure),
    export: ({ run } = {}) => signedExport(assembly, run),
  };
}

/** A report that has problems is a refusal. */
function judged<Report extends Pick<AuditReport, 'problems'>>(report: Report): Envelope<Report> {
  const [first, ...rest] = report.problems;
  if (first === undefined) return success(report);
  const message = rest.length > 0 ? `${first} (and ${rest.length} more)` : first;
  return refusal({ code: 'audit_failed', message }, report);
}

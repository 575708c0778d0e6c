import type { Timed } from '../model/events.ts';
import type { GuardEvent } from '../model/guard.ts';
import { isoTime } from '../view/run.ts';
import { type AuditEntry, keyOf, NOBODY, type Row } from './entry.ts';
import type { Numbered } from './sound-events.ts';

type Judged = Timed<Extract<GuardEvent, { type: 'guard.judged' }>>;

const UNTIL_REPORTED = { pass: 'unknown', ask: 'waiting', deny: 'denied' } as const;

/** A row for each action of a call that the guard judged. The call goes ahead whole or not at all. */
export function guardRows(judged: Judged, events: readonly Numbered[]): Row[] {
  const { at, run, project, by, agent, call, approvedBy = null } = judged;
  const later: Partial<AuditEntry> = Object.assign({}, ...events.map(factsOf));
  return judged.actions.map(({ action, effect, resource, decision, reason, commit = null }, index) => ({
    key: keyOf(at, run, 1, index),
    version: events.at(-1)?.seq ?? 1,
    entry: {
      ...{ at: isoTime(at), run, source: 'guard', capability: null, step: null, project, commit },
      ...{ action, operation: call, effect, resources: resource === undefined ? [] : [resource] },
      ...{ actor: 'agent', by, decision, outcome: UNTIL_REPORTED[judged.decision] },
      ...{ ...NOBODY, agent, approvedBy, reason: decision === 'deny' ? reason : null, ...later },
    },
  }));
}

function factsOf(event: Numbered): Partial<AuditEntry> {
  switch (event.type) {
    // The call was refused. If the agent makes it again, that is another entry.
    case 'guard.approved':
      return { approvedBy: event.by, outcome: 'not_sent' };
    case 'guard.rejected':
      return { rejectedBy: event.by, reason: event.note ?? null, outcome: 'rejected' };
    case 'guard.reported':
      return { outcome: event.outcome, reported: true };
    default:
      return {};
  }
}

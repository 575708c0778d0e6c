import type { ActionRecord, EventOf, Timed } from '../model/events.ts';
import { shownPath } from '../model/state/paths.ts';
import { isoTime } from '../view/run.ts';
import { type AuditEntry, keyOf, NOBODY, type Row } from './entry.ts';
import type { Numbered } from './sound-events.ts';

/** What a step is waiting to have approved. A write has a row, and an `approve` step has none. */
type Question = { readonly row: Row | undefined; readonly digest: string | undefined; readonly approvers: string[] };

/** A row for each action that a run began, was denied, or asked about and did not begin. */
export function runRows(start: Timed<EventOf<'run.started'>>, events: readonly Numbered[]): Row[] {
  const rows: Row[] = [];
  /** Begun actions, oldest first. A write is listed by its key, since its outcome may be found out later. */
  const begun = new Map<string, Row[]>();
  const questions = new Map<string, Question>();
  let signedOffBy: readonly string[] = [];

  function add(event: Numbered & { step: string }, record: ActionRecord, facts: Partial<AuditEntry>): Row {
    const { run, capability, project, commit = null, by = null } = start;
    const { action, operation, effect, actor, verdict: decision, resource } = record;
    const resources = record.resources ?? (resource === undefined ? [] : [resource]);
    const entry: AuditEntry = {
      ...{ at: isoTime(event.at), run, source: 'run', capability, step: shownPath(event.step), project, commit },
      ...{ action, operation, effect, resources, actor, by, decision, outcome: 'unknown' },
      ...{ ...NOBODY, signedOffBy, ...facts },
    };
    const row = { key: keyOf(event.at, run, event.seq), version: event.seq, entry };
    rows.push(row);
    return row;
  }

  /** The row of a question that is still open gives way to whatever the step does next. */
  function withdraw({ step, seq }: { step: string; seq: number }): void {
    const row = questions.get(step)?.row;
    if (row?.entry?.outcome === 'waiting') Object.assign(row, { version: seq, entry: null });
    questions.delete(step);
  }

  for (const event of events) {
    const change = (row: Row | undefined, facts: Partial<AuditEntry>) => {
      if (row?.entry) Object.assign(row, { version: event.seq, entry: { ...row.entry, ...facts } });
    };
    switch (event.type) {
      case 'action.denied':
        withdraw(event);
        add(event, event, { outcome: 'denied', reason: event.reason });
        break;
      case 'action.began': {
        withdraw(event);
        const [override] = event.overridden ?? [];
        const row = add(event, event, {
          approvedBy: event.approvedBy ?? null,
          ...pushTarget(event),
          ...(override && { overriddenBy: override.by, reason: override.reason }),
        });
        begun.set(nameOf(event), event.key ? [row] : [...(begun.get(nameOf(event)) ?? []), row]);
        break;
      }
      case 'action.ended': {
        const open = begun.get(nameOf(event));
        change(event.key ? open?.[0] : open?.shift(), { outcome: event.outcome, reported: event.source === 'person' });
        break;
      }
      case 'step.waiting': {
        const { reason, digest, write } = event.wait;
        if (reason !== 'approval' || questions.get(event.step)?.digest === digest) break;
        withdraw(event);
        questions.set(event.step, { row: write && add(event, write, { outcome: 'waiting' }), digest, approvers: [] });
        break;
      }
      case 'step.answered': {
        const { kind, by, note = null } = event.answer;
        const question = questions.get(event.step);
        if (kind === 'approve') question?.approvers.push(by);
        if (kind === 'reject') change(question?.row, { outcome: 'rejected', rejectedBy: by, reason: note });
        break;
      }
      case 'step.settled': {
        const question = questions.get(event.step);
        questions.delete(event.step);
        if (question?.row?.entry?.outcome === 'waiting') change(question.row, { outcome: 'not_sent' });
        if (question && !question.row && event.status === 'succeeded')
          signedOffBy = [...new Set([...signedOffBy, ...question.approvers])];
        break;
      }
    }
  }
  return rows;
}

const nameOf = ({ key, step, operation }: { key?: string; step: string; operation: string }) =>
  key ?? `${step}\n${operation}`;

/** A push of `HEAD` may have been judged before its branch was known. Its intent has the branch. */
function pushTarget({ operation, resource, params, pinned }: EventOf<'action.began'>): Partial<AuditEntry> {
  if (operation !== 'git push' || resource !== undefined || typeof pinned?.ref !== 'string') return {};
  return { resources: [`${params?.remote ?? 'origin'}/${pinned.ref.replace(/^refs\/(heads|tags)\//, '')}`] };
}

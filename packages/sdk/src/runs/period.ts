import { parseDuration, WritError } from '@writ/kernel';
import * as z from 'zod';

const DAY_MS = 86_400_000;

/** A request's dates or ages in milliseconds. `until` is the first one that lies outside. */
export function periodOf(request: { readonly since?: string; readonly until?: string }, now: number) {
  const since = request.since === undefined ? undefined : spanOf(request.since, now).start;
  const until = request.until === undefined ? undefined : spanOf(request.until, now).end;
  if (since !== undefined && until !== undefined && since >= until) {
    throw new WritError('invalid', `nothing is both since ${request.since} and until ${request.until}`, {
      hint: '"since" is the earlier of the two.',
    });
  }
  return { since, until };
}

/** The day or the millisecond that a text names. Without a zone it is UTC. */
function spanOf(text: string, now: number): { start: number; end: number } {
  const age = parseDuration(text);
  if (age !== undefined) return { start: now - age, end: now - age + 1 };
  if (z.iso.date().safeParse(text).success) return { start: Date.parse(text), end: Date.parse(text) + DAY_MS };
  const time = text.replace(' ', 'T');
  if (z.iso.datetime({ offset: true, local: true }).safeParse(time).success) {
    const start = Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`);
    return { start, end: start + 1 };
  }
  throw new WritError('invalid', `"${text}" is not a date or an age`, {
    hint: 'Write 2026-03-01, 2026-03-01T14:30:00+01:00, 12h or 7d.',
  });
}

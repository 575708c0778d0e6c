import { parseDuration, WritError } from '@writ/kernel';
import { searchActions } from '@writ/runtime';
import * as z from 'zod';
import type { AuditPage } from '../api/audit.ts';
import type { RequestOf } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';

const PAGE = 100;
const DAY_MS = 86_400_000;

export async function search(assembly: Assembly, request: RequestOf<'audit.search'>): Promise<AuditPage> {
  const { format, limit = PAGE, ...filters } = request;
  if (!Number.isInteger(limit) || limit < 1) throw new WritError('invalid', 'the limit must be a whole number above 0');
  const now = assembly.ownParts().clock.now();
  const since = request.since === undefined ? undefined : spanOf(request.since, now).start;
  const until = request.until === undefined ? undefined : spanOf(request.until, now).end;
  if (since !== undefined && until !== undefined && since >= until) {
    throw new WritError('invalid', `nothing is both since ${request.since} and until ${request.until}`, {
      hint: '"since" is the earlier of the two.',
    });
  }
  const store = await assembly.store();
  const found = await searchActions(store, { ...filters, since, until, limit, project: assembly.served });
  const damaged: string[] = [];
  // A service shows only its own project's runs.
  for (const run of found.damaged)
    if (!assembly.served || (await store.runs({ idPrefix: run, limit: 1 })).length > 0) damaged.push(run);
  return {
    ...found,
    csv: format && (await import('./csv.ts')).toCsv(found.entries, { header: request.cursor === undefined }),
    damaged: damaged.length > 0 ? damaged : undefined,
  };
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

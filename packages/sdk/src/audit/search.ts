import { WritError } from '@writ/kernel';
import { searchActions } from '@writ/runtime/internal';
import type { AuditPage } from '../api/audit.ts';
import type { RequestOf } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { periodOf } from '../runs/period.ts';

const PAGE = 100;

export async function search(assembly: Assembly, request: RequestOf<'audit.search'>): Promise<AuditPage> {
  const { format, limit = PAGE, ...filters } = request;
  if (!Number.isInteger(limit) || limit < 1) throw new WritError('invalid', 'the limit must be a whole number above 0');
  const { since, until } = periodOf(request, assembly.ownParts().clock.now());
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

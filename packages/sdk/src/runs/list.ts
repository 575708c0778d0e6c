import type { RunQuery, RunSummary, Store } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import { isoTime } from '@writ/runtime';
import { readFailedSteps, readStart } from '@writ/runtime/internal';
import type { RunListing } from '../api/replies.ts';
import type { RequestOf } from '../api/requests.ts';
import { type Assembly, projectOf } from '../assembly/assembly.ts';
import { movedProjectHint } from './moved.ts';
import { needOf } from './needs-person.ts';
import { periodOf } from './period.ts';

const RUNS_PER_PAGE = 20;
const ROWS_PER_READ = 500;
/** One call of a search opens no more journals than this. Its cursor goes on from there. */
const MOST_SEARCHED = 5000;
const LONGEST_INPUT = 256;
const UNFINISHED = ['running', 'waiting', 'interrupted'] as const;

export async function listRuns(assembly: Assembly, request: RequestOf<'runs'>) {
  const { capability, everywhere, needsPerson, search, startedBy, limit = RUNS_PER_PAGE, cursor } = request;
  const { since, until } = periodOf(request, assembly.ownParts().clock.now());
  const status = request.status ?? (needsPerson ? UNFINISHED : undefined);
  const project = everywhere ? undefined : projectOf(assembly);
  const store = await assembly.store();
  if (cursor !== undefined && (await store.runs({ idPrefix: cursor, limit: 1 }))[0]?.id !== cursor)
    throw new WritError('invalid', `"${cursor}" is not a cursor`);

  const words = search?.toLowerCase().split(/\s+/) ?? [];
  const isSearch = search !== undefined || startedBy !== undefined;
  const isFiltered = isSearch || needsPerson || since !== undefined || until !== undefined;
  const runs: RunListing[] = [];
  let searched = 0;
  const query = { project, capability, status, before: cursor, limit: isFiltered ? ROWS_PER_READ : limit + 1 };
  for await (const run of newestFirst(store, query)) {
    if (run.startedAt < (since ?? -Infinity) || run.startedAt >= (until ?? Infinity)) continue;
    const events = needsPerson ? await needOf(store, run.id) : undefined;
    if (needsPerson && events === undefined) continue;
    // A damaged run is still listed. Showing it says what is wrong.
    const { by, inputs } = await readStart(store, run.id).catch(() => ({ by: undefined, inputs: undefined }));
    const text = isSearch ? [run.id, run.capability, by, textOf(inputs)].join(' ').toLowerCase() : '';
    if ((startedBy ?? by) === by && words.every((word) => text.includes(word))) {
      if (runs.length >= limit) return { runs, cursor: runs.at(-1)?.id };
      runs.push({ ...(await listingOf(store, run)), by, ...(inputs && shortened(inputs)), events });
    }
    if (isSearch && ++searched === MOST_SEARCHED) return { runs, cursor: run.id };
  }
  const isBare = runs.length === 0 && project !== undefined && !isFiltered && !status && !capability && !cursor;
  return { runs, hint: isBare ? await movedProjectHint(store) : undefined };
}

async function* newestFirst(store: Store, query: RunQuery): AsyncGenerator<RunSummary> {
  for (let page = await store.runs(query); page.length > 0; ) {
    yield* page;
    page = page.length === query.limit ? await store.runs({ ...query, before: page.at(-1)?.id }) : [];
  }
}

async function listingOf(store: Store, { startedAt, endedAt, wakeAt: _, ...run }: RunSummary): Promise<RunListing> {
  return {
    ...run,
    startedAt: isoTime(startedAt),
    endedAt: endedAt === undefined ? null : isoTime(endedAt),
    failedSteps: run.status === 'succeeded' ? await readFailedSteps(store, run.id) : undefined,
  };
}

function textOf(inputs: JsonObject = {}): string {
  const pairs = Object.entries(inputs);
  return pairs.map(([name, value]) => `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`).join(' ');
}

function shortened(inputs: JsonObject): Pick<RunListing, 'inputs' | 'longInputs'> {
  const { short = [], long } = Object.groupBy(Object.entries(inputs), ([, value]) =>
    JSON.stringify(value).length > LONGEST_INPUT ? 'long' : 'short',
  );
  return { inputs: Object.fromEntries(short), longInputs: long?.map(([name]) => name) };
}

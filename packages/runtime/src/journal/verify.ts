import type { Entry, LedgerLine, RunSummary, Store } from '@writ/engine-api';
import { GUARD_ENTRY } from '@writ/engine-api';
import { canonicalJson, toErrorData } from '@writ/kernel';
import { guardSummary } from '../model/guard.ts';
import type { AuditReport } from '../model/views.ts';
import { checkChain, follows } from './chain.ts';
import { readGuardEvents } from './guard.ts';
import { pages, readState } from './read.ts';
import { summaryOf } from './writer.ts';

const RUNS_PER_PAGE = 500;

/** Checks every chain, every large value and every row of the list against the ledger and against each other. */
export async function verify(store: Store, head?: string): Promise<AuditReport> {
  const problems = await store.check();
  const ledger = await readLedger(store, problems);
  if (head !== undefined && !ledger.hashes.has(head)) {
    problems.push(`the ledger does not hold the head ${head}: its tail was cut, or it was rewritten`);
  }
  let [runs, events] = [0, 0];
  const unlisted = new Set(ledger.lines.keys());
  for await (const summary of allRuns(store)) {
    unlisted.delete(summary.id);
    // A run that began after the ledger was read is in its tail.
    if (!ledger.lines.has(summary.id)) await readLedger(store, problems, ledger);
    unlisted.delete(summary.id);
    runs++;
    try {
      events += await verifyRun(store, summary, ledger.lines.get(summary.id) ?? [], problems);
    } catch (error) {
      problems.push(`run ${summary.id}: ${toErrorData(error).message}`);
    }
  }
  for (const run of unlisted) problems.push(`run ${run} is in the ledger, and has been removed`);
  return { runs, events, head: ledger.last?.hash ?? null, problems };
}

/** Every run, and every entry of the guard. */
export async function* allRuns(store: Store): AsyncGenerator<RunSummary> {
  const query = { limit: RUNS_PER_PAGE, withGuard: true };
  for (let page = await store.runs(query); page.length > 0; ) {
    yield* page;
    page = page.length < RUNS_PER_PAGE ? [] : await store.runs({ ...query, before: page.at(-1)?.id });
  }
}

/** Checks one run's chain against the ledger, and says where both end. */
export async function verifyOne(store: Store, run: string) {
  const problems: string[] = [];
  const ledger = await readLedger(store, problems);
  const lines = ledger.lines.get(run) ?? [];
  if (lines.length === 0) problems.push('it is not in the ledger');
  const { length, head, damage } = await checkChain(store, run, lines);
  return { events: length, head, ledgerHead: ledger.last?.hash ?? null, problems: [...problems, ...damage] };
}

type Ledger = { lines: Map<string, LedgerLine[]>; hashes: Set<string>; last?: Entry };

async function readLedger(store: Store, problems: string[], ledger: Ledger = { lines: new Map(), hashes: new Set() }) {
  for await (const page of pages((range) => store.ledger(range), ledger.last?.seq)) {
    for (const entry of page) {
      const isSound = follows(entry, ledger.last ?? { seq: 0, hash: '' });
      ledger.last = entry;
      ledger.hashes.add(entry.hash);
      if (!isSound) problems.push(`ledger line ${entry.seq} was changed, or a line before it was removed`);
      const line: LedgerLine | undefined = isSound ? JSON.parse(entry.body) : undefined;
      if (line) ledger.lines.set(line.run, [...(ledger.lines.get(line.run) ?? []), line]);
    }
  }
  return ledger;
}

async function verifyRun(store: Store, summary: RunSummary, lines: readonly LedgerLine[], problems: string[]) {
  const before = problems.length;
  const complain = (text: string) => problems.push(`run ${summary.id}: ${text}`);
  if (lines.length === 0) complain('it is not in the ledger');
  const { length, damage } = await checkChain(store, summary.id, lines);
  for (const each of damage) complain(each);
  if (problems.length === before && !(await matchesJournal(store, summary)))
    complain('its row in the list of runs differs from its events');
  return length;
}

async function matchesJournal(store: Store, listed: RunSummary): Promise<boolean> {
  if (listed.capability === GUARD_ENTRY) {
    const [first] = await readGuardEvents(store, listed.id);
    return first?.type === 'guard.judged' && canonicalJson(guardSummary(first)) === canonicalJson(listed);
  }
  const { state } = await readState(store, listed.id, {
    wanted: (_, field) => field !== 'output',
    open: (event) => event,
  });
  const comparable = (row: RunSummary) =>
    canonicalJson({ ...row, status: row.status === 'interrupted' ? 'running' : row.status });
  if (comparable(summaryOf(state)) === comparable(listed)) return true;
  // A live run may have moved on since it was listed.
  const [now] = await store.runs({ idPrefix: listed.id, limit: 1 });
  return now !== undefined && comparable(now) !== comparable(listed) && matchesJournal(store, now);
}

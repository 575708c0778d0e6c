import { GUARD_ENTRY, type RunSummary, type Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { checkChain } from '../journal/chain.ts';
import { blobsOf, decode, encode } from '../journal/codec.ts';
import { isPruned, notePruned, PRUNED_FIELDS } from '../journal/pruned.ts';
import { pages, readState } from '../journal/read.ts';
import { allRuns } from '../journal/verify.ts';
import type { RunState } from '../model/state/state.ts';
import { forgetSecrets } from '../secrets/vault.ts';
import { givesVerdicts } from './gates.ts';

export interface PruneReport {
  /** The runs that were pruned now. */
  readonly runs: readonly string[];
  /** How many values and pieces of log were dropped, and their size. */
  readonly values: number;
  readonly bytes: number;
  /** The runs that are old enough, and were left whole. */
  readonly kept: readonly { readonly run: string; readonly reason: string }[];
}

export interface Pruning {
  /** Undefined for every project. */
  readonly project: string | undefined;
  /** Milliseconds since 1970. */
  readonly endedBy: number;
  readonly at: number;
  readonly by: string;
  readonly dryRun?: boolean | undefined;
}

/**
 * Records in each old run's chain that it is pruned, and only then drops values. It looks at the runs that were pruned
 * before too, so it finishes what a killed call began. Only for Writ's own packages.
 */
export async function pruneRuns(store: Store, pruning: Pruning): Promise<PruneReport> {
  if (!store.dropBlobs) throw new WritError('invalid', 'this store cannot drop values, so its runs cannot be pruned');
  const runs: string[] = [];
  const kept: { run: string; reason: string }[] = [];
  const ignoring: string[] = [];
  const values = { dropped: new Set<string>(), needed: new Set<string>() };
  for await (const run of allRuns(store)) {
    const isNew = !(await isPruned(store, run.id));
    if (isNew && !isDue(run, pruning)) continue;
    const reason = isNew ? await markPruned(store, run.id, pruning) : await damageOf(store, run.id);
    if (reason) {
      kept.push({ run: run.id, reason });
      continue;
    }
    if (isNew) runs.push(run.id);
    ignoring.push(run.id);
    await sortValues(store, run.id, values);
  }
  const hashes = [...values.dropped.difference(values.needed)];
  return { runs, kept, ...(await store.dropBlobs({ hashes, ignoring, dryRun: pruning.dryRun })) };
}

function isDue({ capability, project, endedAt }: RunSummary, { project: wanted = project, endedBy }: Pruning): boolean {
  return capability !== GUARD_ENTRY && project === wanted && endedAt !== undefined && endedAt <= endedBy;
}

/** Returns the reason if the run must stay whole. It owns the run meanwhile, so that nobody resumes it. */
async function markPruned(store: Store, run: string, { endedBy, at, by, dryRun }: Pruning) {
  const journal = await store.claim(run);
  if (!journal) return 'it is in use';
  try {
    const damage = await damageOf(store, run, journal.knownLength);
    if (damage) return damage;
    const { endedAt, prunedAt, unsettled } = await outlineOf(store, run);
    if (endedAt === undefined || endedAt > endedBy) return 'it has just been resumed';
    if (unsettled.size > 0) return 'the outcome of one of its writes is unknown';
    if (dryRun) return undefined;
    if (prunedAt === undefined) {
      const body = encode({ type: 'run.pruned', at, by, fields: Object.keys(PRUNED_FIELDS) }, new Map());
      await journal.append({ bodies: [body], ledger: 'ended' });
    }
    await forgetSecrets(store, run);
    await notePruned(store, run);
    return undefined;
  } finally {
    await journal.release();
  }
}

/** Pruning a damaged run would excuse the values that it has lost. */
async function damageOf(store: Store, run: string, knownLength = 0): Promise<string | undefined> {
  const [problem] = (await checkChain(store, run, [{ seq: knownLength }])).damage;
  return problem && `its journal is damaged: ${problem}`;
}

async function outlineOf(store: Store, run: string): Promise<RunState> {
  return (await readState(store, run, { wanted: (_, field) => field !== 'output', open: (event) => event })).state;
}

/** A gate's verdicts stay, for the run's receipt. */
async function sortValues(store: Store, run: string, { dropped, needed }: Record<'dropped' | 'needed', Set<string>>) {
  for (const node of (await outlineOf(store, run)).nodes.values())
    if (node.largeOutput && givesVerdicts(node))
      for (const { hash } of blobsOf({ large: { output: node.largeOutput } })) needed.add(hash);
  for await (const page of pages((range) => store.entries(run, range))) {
    for (const { field, hash } of page.flatMap(({ body }) => blobsOf(decode(body))))
      (field in PRUNED_FIELDS ? dropped : needed).add(hash);
  }
}

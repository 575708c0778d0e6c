import { type KeptWorktree, type RunSummary, type Store, type Workspaces, withoutLogin } from '@writ/engine-api';
import { formatDuration, parseDuration, toErrorData, WritError } from '@writ/kernel';
import type { RunState } from '@writ/runtime';
import { laneWorkOf, loadCredentials, type PruneReport, readShown } from '@writ/runtime';
import { patchesOf, pruneRuns } from '@writ/runtime/internal';
import { answer } from '../api/envelope.ts';
import type { GcReport, LaneListing } from '../api/replies.ts';
import type { RequestOf } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import { type Assembly, projectOf } from '../assembly/assembly.ts';
import { familyOf } from '../runs/continuations.ts';
import { findRun } from '../runs/lookup.ts';
import { noteSaved } from '../runs/saved.ts';
import { callerName, refuseAgent } from '../runs/session.ts';

const DEFAULT_RETENTION_MS = 7 * 24 * 3_600_000;

/** One run's worktrees. The run is undefined if this store does not know it. */
type Held = { readonly run: RunSummary | undefined; readonly worktrees: readonly KeptWorktree[] };

export function laneCalls(assembly: Assembly): Pick<Writ, 'lanes' | 'laneWork' | 'diff' | 'gc'> {
  return {
    lanes: (request) =>
      answer(async () => {
        const held = await worktreesByRun(assembly, request?.everywhere);
        return { lanes: held.flatMap(({ run, worktrees }) => worktrees.map((each) => listing(each, run))) };
      }),

    laneWork: ({ run }) => answer(async () => ({ lanes: await fromGit(assembly, run, laneWorkOf) })),

    diff: ({ run, lane }) =>
      answer(async () => ({ patches: await fromGit(assembly, run, (state, git) => patchesOf(state, git, lane)) })),

    gc: (request = {}) =>
      answer(async () => {
        const { olderThan, dryRun, everywhere, runs } = request;
        if (runs) return { removed: [], kept: [], pruned: await prune(assembly, request) };
        const { charter, parts } = await assembly.project();
        const age = olderThan === undefined ? (charter.lanes.retentionMs ?? DEFAULT_RETENTION_MS) : ageOf(olderThan);
        const reports: GcReport[] = [];
        for (const held of await worktreesByRun(assembly, everywhere)) {
          const family = held.run ? await familyOf(await assembly.store(), held.run.id) : [undefined];
          const reason = family.map((run) => reasonToKeep(run, age, parts.clock.now())).find(Boolean);
          const rows = held.worktrees.map((each) => listing(each, held.run));
          if (reason) reports.push({ removed: [], kept: rows.map((row) => ({ ...row, reason })) });
          else if (dryRun) reports.push({ removed: rows.map((row) => ({ ...row, ref: null })), kept: [] });
          else reports.push(await remove(await assembly.store(), await parts.workspaces(), held));
        }
        return { removed: reports.flatMap(({ removed }) => removed), kept: reports.flatMap(({ kept }) => kept) };
      }),
  };
}

/** A diff comes from git and not from the journal, so nothing has masked it yet. */
async function fromGit<T>(
  assembly: Assembly,
  run: string,
  read: (state: RunState, git: Workspaces) => Promise<T>,
): Promise<T> {
  const { id, project } = await findRun(assembly, run);
  const { charter, parts } = await assembly.project(project);
  const found = await read(await readShown(await assembly.store(), id), await parts.workspaces());
  return (await loadCredentials(parts, charter)).secrets.mask(found);
}

async function prune(assembly: Assembly, request: RequestOf<'gc'>): Promise<PruneReport> {
  const { olderThan, dryRun, everywhere } = request;
  refuseAgent(request, 'prune the record');
  if (olderThan === undefined) {
    const hint = 'What it drops cannot be brought back. Try: writ gc --runs --older-than 90d --dry-run';
    throw new WritError('invalid', 'pruning runs needs an age', { hint });
  }
  const at = assembly.ownParts().clock.now();
  const project = everywhere ? assembly.served : projectOf(assembly);
  const pruning = { project, endedBy: at - ageOf(olderThan), at, by: callerName(assembly, request), dryRun };
  return pruneRuns(await assembly.store(), pruning);
}

/** Newest run first. */
async function worktreesByRun(assembly: Assembly, everywhere: boolean | undefined): Promise<Held[]> {
  const { charter, parts } = await assembly.project();
  const worktrees = (await (await parts.workspaces()).list()).filter(
    ({ project }) => everywhere || project === charter.project,
  );
  const held: Held[] = [];
  for (const [id, ofRun] of Map.groupBy(worktrees, ({ run }) => run)) {
    const [run] = await (await assembly.store()).runs({ idPrefix: id, limit: 1 });
    held.push({ run, worktrees: ofRun });
  }
  return held.sort((a, b) => (b.run?.startedAt ?? 0) - (a.run?.startedAt ?? 0));
}

function reasonToKeep(run: RunSummary | undefined, age: number, now: number): string | undefined {
  if (!run) return 'its run is not in this store';
  if (run.endedAt === undefined) return `its run is ${run.status}`;
  return now - run.endedAt < age ? `its run ended less than ${formatDuration(age)} ago` : undefined;
}

/** It owns the run meanwhile, so that nobody resumes it into a folder that is going. */
async function remove(store: Store, workspaces: Workspaces, { run, worktrees }: Held): Promise<GcReport> {
  const removed: GcReport['removed'][number][] = [];
  const kept: GcReport['kept'][number][] = [];
  const journal = run && (await store.claim(run.id));
  try {
    const [now] = journal ? await store.runs({ idPrefix: run.id, limit: 1 }) : [];
    for (const worktree of worktrees) {
      const row = listing(worktree, run);
      try {
        if (now?.endedAt === undefined) throw new WritError('conflict', 'its run is in use');
        const ref = await workspaces.remove(worktree);
        removed.push({ ...row, ref });
        if (worktree.branch) await noteSaved(store, now, worktree.branch, ref);
      } catch (error) {
        const { message, hint } = toErrorData(error);
        kept.push({ ...row, reason: hint ? `${message}. ${hint}` : message });
      }
    }
  } finally {
    await journal?.release();
  }
  return { removed, kept };
}

function listing({ tree, root, repo, ...rest }: KeptWorktree, run: RunSummary | undefined): LaneListing {
  return {
    ...rest,
    capability: run?.capability ?? null,
    status: run?.status ?? null,
    surface: tree.kind,
    lane: 'lane' in tree ? tree.lane : null,
    repo: repo && withoutLogin(repo),
    path: root,
  };
}

function ageOf(text: string): number {
  const ms = text === '0' ? 0 : parseDuration(text);
  if (ms !== undefined) return ms;
  throw new WritError('invalid', `"${text}" is not an age`, { hint: 'Write 0s, 30m, 12h or 7d.' });
}

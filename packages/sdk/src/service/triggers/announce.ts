import { type Charter, findCapability } from '@writ/charter';
import type { Store } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import type { Announce, Assembly } from '../../assembly/assembly.ts';
import { isOutside } from '../../catalogue/sources.ts';
import { dispatcherOf } from '../../dispatch/choose.ts';
import { outcomeOf, viewRun } from '../../runs/lookup.ts';
import { followsRuns, type Move, movesOf } from '../../runs/moves.ts';
import { serving } from '../serving.ts';
import { deliveriesOf } from './deliveries.ts';
import { createFire, type Occasion, throwIfStoreFailed } from './fire.ts';
import { type History, historyOf } from './run-events.ts';
import { pageOfRun } from './server-url.ts';

/** A move is recorded before its first event, so a young one without any may still be starting. */
const FORGET_AFTER_MS = 600_000;

/** Never rejects: what it cannot do is told, and its record stays for the next look. */
export const announce: Announce = async (whole, { project, moved, signal }) => {
  if (signal?.aborted || whole.draining?.aborted) return;
  // A command that is about to exit must still send its message, so only its own signal stops that.
  const closing = whole.draining ? whole.closing : (signal ?? new AbortController().signal);
  const assembly = { ...serving(whole, project), closing };
  try {
    if (moved) await settle(assembly, project, moved, { isOwn: true });
    // A service looks for what a kill has left once a second. Any other process does it now.
    if (!whole.served) await catchUp(assembly, project, moved);
  } catch (error) {
    whole.onNotice({ message: 'cannot follow runs', run: moved, error: toErrorData(error) });
  }
};

/** For a service: each call fires what other processes have left unannounced. */
export function createCatchUp(assembly: Assembly, project: string): () => Promise<void> {
  return async () => {
    // A charter that cannot be read is told by the duty that keeps the schedules.
    const today = await assembly.project().catch(() => undefined);
    if (today && followsRuns(today.charter)) await catchUp(assembly, project);
  };
}

async function catchUp(assembly: Assembly, project: string, except?: string): Promise<void> {
  const store = await assembly.store();
  for (const run of new Set((await movesOf(store, project).list()).map(({ run }) => run))) {
    if (run !== except && (await rowOf(store, run))?.status !== 'running') await settle(assembly, project, run);
  }
}

/** Fires for all that the run's recorded moves have brought, and forgets each move that needs nothing more. */
async function settle(assembly: Assembly, project: string, run: string, { isOwn = false } = {}): Promise<void> {
  const store = await assembly.store();
  const moves = movesOf(store, project);
  const open = await moves.list(run);
  const history = await historyOf(store, run);
  const follows = history?.start.follows;
  const after = Math.min(...open.map((move) => move.after));
  const occasions = history && !follows ? await occasionsOf(assembly, run, history, after) : [];
  const isHeard = (await Promise.all(occasions.map((each) => fireOnce(assembly, each)))).every(Boolean);

  const length = history?.length ?? 0;
  // In this order: an owner that stopped after the history was read has left an event behind it.
  const isStill =
    (await rowOf(store, run))?.status !== 'running' &&
    (await store.entries(run, { after: length, limit: 1 })).length === 0;
  const isOver = (move: Move) => move.after < length || move.at < Date.now() - FORGET_AFTER_MS;
  if (isHeard && isStill) for (const move of open.filter(isOver)) await moves.forget(move);

  if (!follows || !isOwn || !isStill) return;
  const { error, data } = outcomeOf(await viewRun(assembly, run));
  // Waking it at once could go on for ever.
  if (data?.status === 'interrupted') return;
  const message = `${data?.by?.replace('trigger:', 'the trigger ')} started a run that has not succeeded`;
  if (error) assembly.onNotice({ message, run, error });
  await settle(assembly, project, follows);
}

async function occasionsOf(assembly: Assembly, id: string, { start, events }: History, after: number) {
  const fresh = events.filter(({ seq }) => seq > after);
  if (fresh.length === 0) return [];
  const { charter } = await assembly.project();
  const { project } = charter;
  const url = await pageOfRun(await assembly.store(), project, id);
  const { capability, by = null } = start;
  return fresh.flatMap(({ type, seq, at, status, summary }) => {
    const event = { id: `${id} ${seq} ${type}`, type, run: { id, capability, by, status, url, summary } };
    return Object.entries(charter.triggers)
      .filter(([, { on }]) => on?.includes(type))
      .map(([name, trigger]): Occasion & { at: number } => {
        const actor = isBeyondEdits(charter, trigger.capability) ? 'person' : start.actor;
        return { project, name, trigger, id: event.id, type, at, event, actor, follows: id };
      });
  });
}

/** An agent that can edit a capability must not get a person's rights by making it follow its own run. */
function isBeyondEdits(charter: Charter, name: string): boolean {
  const found = findCapability(charter, name);
  if (!found) return false;
  return found.text !== undefined || (charter.fixedPacks ?? []).some((pack) => !isOutside(pack, found.file));
}

/** Whether the occasion needs no more care: it started nothing, or a run that has stopped or is the cluster's. */
async function fireOnce(assembly: Assembly, occasion: Occasion & { at: number }): Promise<boolean> {
  const store = await assembly.store();
  const find = () =>
    deliveriesOf(store, occasion.project).find({ trigger: occasion.name, at: occasion.at }, occasion.id);
  // A trigger's own fault has been told and recorded, and would only recur.
  const outcome = (await find()) ?? (await createFire(assembly)(occasion).catch(throwIfStoreFailed));
  if (!outcome?.run) return true;

  const follower = await rowOf(store, outcome.run);
  const dispatcher = await dispatcherOf(assembly);
  if (follower?.status !== 'interrupted') return follower?.status !== 'running' || dispatcher.outlivesCaller;
  if (assembly.closing.aborted || assembly.draining?.aborted) return false;
  const woken = await dispatcher.wake(follower, undefined);
  if (typeof woken === 'object') assembly.track(woken.stopped);
  return woken === 'handed over';
}

const rowOf = async (store: Store, run: string) => (await store.runs({ idPrefix: run, limit: 1 }))[0];

import { WritError } from '@writ/kernel';
import { beginRun, claimRun, type RunState, resumeRun } from '@writ/runtime';
import type { Assignment, WorkOptions } from '../api/cluster.ts';
import type { Notice } from '../api/service.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { goesOnByItself } from '../dispatch/cluster.ts';
import { findRun } from '../runs/lookup.ts';
import { followedParts } from '../runs/moves.ts';
import { rewindFor } from '../runs/reload.ts';
import { sessionOptions } from '../runs/session.ts';
import { createTicker } from './cluster-schedules.ts';
import { projectOnWorker } from './worker-project.ts';

/** A shorter pause costs less than giving the run up and reading its journal again. */
const SIT_OUT_MS = 1000;

export async function work(assembly: Assembly, options: WorkOptions = {}): Promise<null> {
  const { slots = 8, drainMs = 30_000, log = () => {} } = options;
  if (!Number.isSafeInteger(slots) || slots < 1) throw new WritError('invalid', 'a worker needs at least one slot');
  if (!(drainMs >= 0)) throw new WritError('invalid', `drainMs is ${drainMs}, which is not a length of time`);
  const cluster = await assembly.cluster();
  if (!cluster) {
    throw new WritError('invalid', 'a worker needs a cluster', { hint: 'Set WRIT_DATABASE_URL and TEMPORAL_ADDRESS.' });
  }
  const signal = AbortSignal.any([assembly.closing, ...(options.signal ? [options.signal] : [])]);
  const own = { ...assembly, draining: signal, onNotice: (notice: Notice) => log(lineOf(notice)) };
  await cluster.work({
    slots,
    drainMs,
    log,
    signal,
    drive: (given) => drive(own, given),
    tick: createTicker(own),
  });
  return null;
}

async function drive(assembly: Assembly, { run: id, orders, store, signal, yes }: Assignment): Promise<boolean> {
  const run = await findRun(assembly, id);
  if (run.endedAt !== undefined && run.endedAt !== orders.retry) return false;
  const mend = (what: string) => `${what}, and then: writ resume ${id}`;
  const project = await projectOnWorker(assembly, run.project, mend('Give every worker the project at that path'));
  const { yesBy, retry, budget, override } = orders;
  const parts = { ...project.parts, store: async () => store };
  const session = await claimRun(followedParts(assembly, { ...project, parts }), id, {
    ...sessionOptions(assembly, project, { yes: yesBy !== undefined, by: yesBy }, { signal, sitOutMs: SIT_OUT_MS }),
    wokenForLocks: true,
    yesEnded: yes?.ended,
    checkYes: yes?.check,
    today: project.charter,
  });
  if (!session) throw new WritError('store_failed', `run ${id} has passed to another worker`);
  const { state } = session.run;
  if (!assembly.mirror && (state.plan.surfaces?.topology ?? 'single-branch') !== 'single-branch') {
    await session.release();
    throw new WritError('invalid', 'the worker has no WRIT_MIRROR, so no other could go on with these lanes', {
      hint: mend('Set it to a git remote on every worker'),
    });
  }
  try {
    if (yes?.isInherited && hasAskedPerson(state)) await yes.end();
  } catch (error) {
    await session.release();
    throw error;
  }
  const isNew = state.status === 'running' && !state.root;
  const isMended = state.rewinds.some(({ id }) => id === orders.mend?.id);
  const resumption = {
    retry: retry !== undefined && retry === state.endedAt,
    confirmed: yesBy !== undefined,
    budget,
    override,
    rewind: isMended ? undefined : await rewindFor(assembly, session, orders.mend),
  };
  await (await (isNew ? beginRun(session) : resumeRun(session, resumption))).stopped;
  return state.status === 'interrupted' || goesOnByItself(state);
}

const lineOf = ({ message, run, error }: Notice) => [message, run, error?.message].filter(Boolean).join(': ');

const hasAskedPerson = (state: RunState) => !goesOnByItself(state) && state.working.values().some(({ wait }) => wait);

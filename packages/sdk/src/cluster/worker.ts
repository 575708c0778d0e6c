import { existsSync } from 'node:fs';
import { WritError } from '@writ/kernel';
import { beginRun, claimRun, resumeRun } from '@writ/runtime';
import type { Assembly } from '../assembly.ts';
import { sessionOptions } from '../runs/driving.ts';
import { findRun } from '../runs/lookup.ts';
import { goesOnByItself } from './client.ts';
import type { Turn, WorkOptions } from './contract.ts';

/** A shorter pause costs less than giving the run up and reading its journal again. */
const SIT_OUT_MS = 1000;

export async function work(assembly: Assembly, options: WorkOptions = {}): Promise<null> {
  const { slots = 8, drainMs = 30_000, log = () => {} } = options;
  if (!Number.isSafeInteger(slots) || slots < 1) throw new WritError('invalid', 'a worker needs at least one slot');
  const cluster = await assembly.cluster();
  if (!cluster) {
    throw new WritError('invalid', 'a worker needs a cluster', { hint: 'Set WRIT_DATABASE_URL and TEMPORAL_ADDRESS.' });
  }
  const signal = AbortSignal.any([assembly.closing, ...(options.signal ? [options.signal] : [])]);
  await cluster.work({ slots, drainMs, log, signal, drive: (turn) => drive({ ...assembly, draining: signal }, turn) });
  return null;
}

async function drive(assembly: Assembly, { run: id, orders, store, signal }: Turn): Promise<boolean> {
  const run = await findRun(assembly, id);
  if (run.endedAt !== undefined && run.endedAt !== orders.retry) return false;
  if (!existsSync(run.project)) {
    throw new WritError('not_found', `the worker has no project at ${run.project}`, {
      hint: `Give every worker the project at that path, and then: writ resume ${id}`,
    });
  }
  const project = await assembly.project(run.project);
  const { yesBy, retry, budget } = orders;
  const session = await claimRun({ ...project.parts, store: async () => store }, id, {
    ...sessionOptions(assembly, project, { yes: yesBy !== undefined, by: yesBy }, { signal, sitOutMs: SIT_OUT_MS }),
    wokenForLocks: true,
    today: project.charter,
  });
  if (!session) throw new WritError('store_failed', `run ${id} has passed to another worker`);
  const { state } = session.run;
  if (!assembly.mirror && (state.plan.surfaces?.topology ?? 'single-branch') !== 'single-branch') {
    await session.release();
    throw new WritError(
      'invalid',
      'the worker has no WRIT_MIRROR, so no other could go on with the lanes of this run',
      {
        hint: `Set it to a git remote on every worker, and then: writ resume ${id}`,
      },
    );
  }
  const isNew = state.status === 'running' && !state.root;
  const resumption = { retry: retry !== undefined && retry === state.endedAt, confirmed: yesBy !== undefined, budget };
  await (await (isNew ? beginRun(session) : resumeRun(session, resumption))).stopped;
  return state.status === 'interrupted' || goesOnByItself(state);
}

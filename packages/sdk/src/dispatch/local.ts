import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunSummary } from '@writ/engine-api';
import { type JsonObject, toErrorData, WritError } from '@writ/kernel';
import { claimRun, type RunMessage, readShown, resumeRun, type Started, startRun } from '@writ/runtime';
import { pinnedCharter } from '@writ/runtime/internal';
import type { Caller, DriveOptions } from '../api/requests.ts';
import type { Assembly, Project } from '../assembly/assembly.ts';
import { findRun } from '../runs/lookup.ts';
import { requireProjectOf } from '../runs/moved.ts';
import { followedParts } from '../runs/moves.ts';
import { rewindFor } from '../runs/reload.ts';
import { overrideOf, sessionOptions } from '../runs/session.ts';
import { updateSupervision } from '../runs/supervised.ts';
import type { Dispatcher } from './dispatcher.ts';

const POLL_MS = 50;

/** Drives runs in this process. */
export function localDispatcher(assembly: Assembly): Dispatcher {
  return {
    outlivesCaller: false,
    start: (project, run, caller, options) =>
      startRun(
        followedParts(assembly, project, options?.signal),
        run,
        sessionOptions(assembly, project, caller, options),
      ),
    async resume(run, caller, { budget, mend }, options) {
      const override = overrideOf(assembly, caller);
      const session = await claim(assembly, run, caller, options);
      if (!session) return undefined;
      const rewind = await rewindFor(assembly, session, mend);
      return resumeRun(session, { retry: true, confirmed: caller.yes, budget, rewind, override });
    },
    deliver: (...args) => deliver(assembly, ...args),
    async wake({ id }, yesBy) {
      const today = await assembly.project();
      const options = sessionOptions(assembly, today, { yes: yesBy !== undefined, by: yesBy }, { detach: true });
      const session = await claimRun(followedParts(assembly, today), id, { ...options, today: today.charter });
      return session && resumeRun(session);
    },
  };
}

/** Posts the messages. If the run has no owner, or loses it before they are dealt with, this process takes it over. */
async function deliver(
  assembly: Assembly,
  run: RunSummary,
  messages: readonly RunMessage[],
  caller: Caller,
  options?: DriveOptions,
): Promise<Started> {
  const store = await assembly.store();
  const posted = new Set<number>();
  const post = async () => {
    for (const message of messages) posted.add(await store.post(run.id, message as JsonObject));
  };
  const isCancel = messages[0]?.kind === 'cancel';
  // A live owner deals with the messages, whatever keeps this process from taking the run.
  const take = (status: RunSummary['status']) =>
    claim(assembly, run, caller, options, { isCancel }).catch((error) => {
      if (status !== 'running') throw error;
    });
  // Taken first, so that a call which is refused leaves no answer behind to count later.
  const taken = messages.length > 0 && (await take(run.status));
  await post().catch(async (error) => {
    if (taken) await taken.release();
    throw error;
  });
  if (taken) return resumeRun(taken);
  for (;;) {
    const isPending = (await store.inbox(run.id)).some(({ id }) => posted.has(id));
    const { status } = await findRun(assembly, run.id);
    // A cancel is not over until the work has stopped.
    const isOver = !isPending && !(isCancel && !options?.detach && (status === 'running' || status === 'interrupted'));
    if (isOver || options?.signal?.aborted || assembly.closing.aborted)
      return { id: run.id, stopped: Promise.resolve() };
    const session = await take(status);
    if (session) return resumeRun(session);
    await sleep(POLL_MS);
  }
}

async function claim(
  assembly: Assembly,
  run: RunSummary,
  caller: Caller,
  options: DriveOptions | undefined,
  { isCancel = false } = {},
) {
  // A run whose project is gone may still hold a lock, and only a cancel frees that.
  const isOrphan = isCancel && !existsSync(run.project);
  if (!isCancel) requireProjectOf(run);
  const reading = assembly.project(isOrphan ? undefined : run.project);
  const project = await (isCancel ? reading.catch((error) => asPinned(assembly, run, error)) : reading);
  const session = await claimRun(isOrphan ? project.parts : followedParts(assembly, project, options?.signal), run.id, {
    ...sessionOptions(assembly, project, caller, options),
    today: isOrphan ? undefined : project.charter,
  });
  if (session) await updateSupervision(await assembly.store(), session, assembly.served !== undefined);
  return session;
}

/** Stands in for a charter that cannot be read, if cancelling will start nothing that today's policy would have to judge. */
async function asPinned(assembly: Assembly, { id }: RunSummary, unreadable: unknown): Promise<Project> {
  const { start, nodes } = await readShown(await assembly.store(), id);
  if (nodes.values().some(({ item, endedAt }) => endedAt === undefined && item.kind === 'compound' && item.finally)) {
    throw new WritError(
      'invalid',
      `the run's "finally" steps need a valid charter: ${toErrorData(unreadable).message}`,
      {
        hint: `Mend what "writ config validate" reports, and then: writ cancel ${id}`,
      },
    );
  }
  return { charter: pinnedCharter(start), parts: assembly.ownParts() };
}

import type { Override } from '@writ/charter';
import type { Budget } from '@writ/engine-api';
import { newId, WritError } from '@writ/kernel';
import { budgetOf } from '../budget/limits.ts';
import { askerOf } from '../classify/asker.ts';
import { endCutOff } from '../lifecycle/govern.ts';
import type { Run } from '../model/context.ts';
import { noteRun } from '../model/notes.ts';
import { shownPath } from '../model/state/paths.ts';
import { undoneCompounds } from '../model/state/reopen.ts';
import type { Node } from '../model/state/state.ts';
import { isUndone, undoneRoot } from '../model/state/writes.ts';
import { preflight } from './preflight.ts';
import type { RewindRequest } from './rewind/rewind.ts';
import { prepareRewind } from './rewind/rewind.ts';
import type { Session, Started } from './session.ts';
import { noteUndos } from './undo.ts';

export interface Resumption {
  /** A failed run starts its failed steps again. */
  readonly retry?: boolean | undefined;
  /** A person has agreed to whatever is repeated. */
  readonly confirmed?: boolean | undefined;
  readonly budget?: Budget | undefined;
  readonly override?: Override | undefined;
  readonly rewind?: RewindRequest | undefined;
}

/** Goes on with a claimed run. */
export async function resumeRun(session: Session, resumption: Resumption = {}): Promise<Started> {
  const { run } = session;
  const { retry = false, confirmed = false, budget, override } = resumption;
  const judging = { ...run, classifier: { ...run.classifier, asker: askerOf(run.state, run.parts.clock, override) } };
  const { status, root } = run.state;
  const reopen = status === 'failed' && retry;
  try {
    const isDone = status === 'succeeded' && retry;
    if (reopen || isDone || resumption.rewind) await noteUndos(run);
    // A run that succeeded has something left to do only if it was undone.
    const rewind =
      resumption.rewind ??
      (isDone && undoneRoot(run.state) ? { id: newId(), by: run.state.start.by ?? '' } : undefined);
    const rewinding = rewind && (await prepareRewind(judging, rewind, confirmed));
    if (run.state.endedAt !== undefined && !reopen && !rewinding) return { id: run.id, stopped: session.release() };
    const undone = reopen && !rewinding ? [undoneRoot(run.state) ?? undoneCompounds(root)].flat() : [];
    if (undone.length > 0 && !confirmed) throw startsAgain(run, undone);
    if (!root && rewinding?.event.plan === undefined) await checkAsNew(judging);
    const event = {
      type: 'run.resumed',
      override,
      reopen: reopen || undefined,
      restart: reopen ? undone.map(({ path }) => path) : undefined,
      ...rewinding?.event,
    } as const;
    // The steps that a rewind forgets can record nothing afterwards.
    if (rewinding) endCutOff(run);
    run.record(event);
    endCutOff(run);
    if (budget) noteRun(run, 'budget', { ...budgetOf(run.state), ...budget });
    await rewinding?.finish();
    await run.flush();
    return { id: run.id, stopped: session.go(event) };
  } catch (error) {
    await session.release();
    throw error;
  }
}

function startsAgain({ id, state }: Run, undone: readonly Node[]): WritError {
  const names = undone.map(({ path }) => (path ? `"${shownPath(path)}"` : 'the whole capability')).join(' and ');
  const wasUndone = state.writes.keys().some((key) => isUndone(state, key));
  const why = wasUndone ? 'they were undone' : 'its onFailure or finally has written';
  const message = `resuming starts ${names} again and repeats its writes, because ${why}`;
  return new WritError('needs_confirmation', message, { hint: `If that is what you want: writ resume ${id} --yes` });
}

/** A run that has not begun is checked as a new one is, unless it is only taken up to be cancelled. */
async function checkAsNew(run: Run): Promise<void> {
  const inbox = await (await run.parts.store()).inbox(run.id);
  const refusal = inbox.some(({ body }) => body.kind === 'cancel') ? undefined : await preflight(run);
  if (refusal) throw WritError.from(refusal.error);
}

import type { Budget } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { budgetOf } from '../budget/limits.ts';
import { endCutOff } from '../lifecycle/govern.ts';
import { noteRun } from '../model/notes.ts';
import { shownPath } from '../model/state/paths.ts';
import { undoneCompounds } from '../model/state/reopen.ts';
import { preflight } from './preflight.ts';
import type { Session, Started } from './session.ts';

/** Goes on with a claimed run. With `retry`, a failed run starts its failed steps again. */
export async function resumeRun(
  session: Session,
  { retry = false, confirmed = false, budget }: { retry?: boolean; confirmed?: boolean; budget?: Budget } = {},
): Promise<Started> {
  const { run } = session;
  const { status, root } = run.state;
  const reopen = status === 'failed' && retry;
  if (run.state.endedAt !== undefined && !reopen) return { id: run.id, stopped: session.release() };
  try {
    const undone = reopen ? undoneCompounds(root) : [];
    if (undone.length > 0 && !confirmed) {
      const names = undone.map(({ path }) => (path ? `"${shownPath(path)}"` : 'the whole capability')).join(' and ');
      throw new WritError(
        'needs_confirmation',
        `resuming starts ${names} again and repeats its writes, because its onFailure or finally has written`,
        {
          hint: `If that is what you want: writ resume ${run.id} --yes`,
        },
      );
    }
    // A run that has not begun is checked as a new one is, unless it is only taken up to be cancelled.
    const inbox = root ? [] : await (await run.parts.store()).inbox(run.id);
    const isCancelled = inbox.some(({ body }) => body.kind === 'cancel');
    const refusal = root || isCancelled ? undefined : await preflight(run);
    if (refusal) throw WritError.from(refusal.error);
    const event = {
      type: 'run.resumed',
      reopen: reopen || undefined,
      restart: reopen ? undone.map(({ path }) => path) : undefined,
    } as const;
    run.record(event);
    endCutOff(run);
    if (budget) noteRun(run, 'budget', { ...budgetOf(run.state), ...budget });
    await run.flush();
    return { id: run.id, stopped: session.go(event) };
  } catch (error) {
    await session.release();
    throw error;
  }
}

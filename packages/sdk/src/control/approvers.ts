import type { Person } from '@writ/charter';
import { WritError } from '@writ/kernel';
import { type RunState, shownPath } from '@writ/runtime';
import { answersOf, answersTo, countsFor, isAnswered, questionOf } from '@writ/runtime/internal';

type Asking = { readonly path: string; readonly wait: ReturnType<typeof questionOf> };
/** With `isRepeatable`, their answer says something new even if they have approved before. */
type Answering = Person & { readonly isRepeatable: boolean };

/** The steps that take this person's answer. If none does, it throws the first one's reason. */
export function answerableBy(state: RunState, steps: readonly Asking[], person: Answering): Asking[] {
  const refusals = steps.map((step) => refusalOf(state, step, person));
  if (refusals.every(Boolean)) throw refusals[0];
  return steps.filter((_, index) => !refusals[index]);
}

function refusalOf(state: RunState, { path, wait }: Asking, person: Answering): WritError | undefined {
  const { by } = person;
  if (!wait?.approvers) return undefined;
  const step = `step ${shownPath(path)}`;
  const hint = `To see who must approve: writ show ${state.start.run}`;
  if (countsFor(state, wait.approvers, person)) {
    const isRepeat = !person.isRepeatable && answersTo(state, wait.digest).some((answer) => answer.by === by);
    return isRepeat ? new WritError('conflict', `${by} has already approved ${step}`, { hint }) : undefined;
  }
  const withStarter = wait.approvers.map((each) => ({ ...each, selfApprove: true }));
  const named = [...new Set(wait.approvers.flatMap(({ from = [] }) => from))].join(', ');
  const why = countsFor(state, withStarter, person)
    ? 'they started the run, or reloaded it'
    : `its approvers are ${named}`;
  return new WritError('denied', `${by} cannot answer ${step}: ${why}`, { hint });
}

/** The digest of the plan that a waiting run shows, if it is still the one that the caller saw. */
export function planToApprove(
  { status, ahead, start }: RunState,
  { step, digest }: { step?: string; digest?: string },
): string {
  if (step !== undefined) throw new WritError('invalid', 'a plan is approved whole, so it takes no step');
  if (status !== 'waiting' || !ahead) {
    const hint = `Approve what waits now with: writ approve ${start.run} --all`;
    throw new WritError('conflict', 'the run shows its plan only once all of its steps have stopped', { hint });
  }
  if (digest === undefined || digest === ahead.digest) return ahead.digest;
  throw new WritError('conflict', 'the run now means to do something other than what was shown', {
    hint: `See: writ show ${start.run}`,
  });
}

const SAID = {
  approve: 'approved',
  reject: 'rejected',
  done: 'answered',
  retry: 'retried',
  fail: 'given up',
} as const;

/** Tells somebody whose answer comes too late who was first, and what came of it. */
export function refuseIfAnswered(state: RunState, digest: string): void {
  const open = state.working.values().map((node) => questionOf(state, node));
  if (open.some((wait) => wait?.digest === digest && !isAnswered(state, wait))) return;
  const given = answersOf(state).filter((answer) => answer.digest === digest);
  const last = given.at(-1);
  if (!last) return;
  const names = [...new Set(given.filter(({ kind }) => kind === last.kind).map(({ by }) => by))];
  const what = `${names.join(' and ')} ${names.length > 1 ? 'have' : 'has'} already ${SAID[last.kind]}`;
  throw new WritError(
    'conflict',
    `${what} step ${last.stepName ?? last.step}${last.wentAhead ? ', and it went ahead' : ''}`,
    {
      hint: `See: writ show ${state.start.run}`,
    },
  );
}

import type { Approvers, Override, Person } from '@writ/charter';
import { mayAnswer } from '@writ/charter/internal';
import type { Answer, Timed, Wait } from '../events.ts';
import { isSettled, type Node, type RunState } from './state.ts';

/** How far one rule or `approve` step has got with its approvers. */
export type Tally = Approvers & { readonly approvedBy: readonly string[]; readonly missing: number };

export function addAnswer(state: RunState, answer: Timed<Answer>): void {
  const earlier = answersTo(state, answer.digest);
  state.answers.set(answer.digest, earlier.length > 0 ? { ...answer, earlier } : answer);
  if (answer.plan !== undefined) addPlanAnswer(state, answer);
}

function addPlanAnswer({ ahead, planApprovals }: RunState, answer: Answer): void {
  const given = planApprovals.get(answer.by);
  if (answer.write !== undefined) given?.unused.delete(answer.write);
  else if (ahead && ahead.digest === answer.plan && given?.answer.plan !== answer.plan) {
    const unused = new Map(ahead.writes.entries().filter(([, { covered }]) => covered));
    planApprovals.set(answer.by, { answer, unused });
  }
}

/** In the order in which they were given. */
export function answersTo({ answers }: RunState, digest: string | undefined): Timed<Answer>[] {
  const answered = digest === undefined ? undefined : answers.get(digest);
  if (!answered) return [];
  const { earlier = [], ...latest } = answered;
  return [...earlier, latest];
}

/** Each person counts once for each entry that takes them in. */
export function tally(state: RunState, approvers: readonly Approvers[], given: readonly Person[]): Tally[] {
  return approvers.map((each) => {
    const approvedBy = [...new Set(given.filter((person) => counts(state, each, person)).map(({ by }) => by))];
    return { ...each, approvedBy, missing: Math.max(0, each.count - approvedBy.length) };
  });
}

/** Whether a wait has all the answers that it needs. One rejection is enough. */
export function isAnswered(state: RunState, { digest, approvers = [] }: Pick<Wait, 'digest' | 'approvers'>): boolean {
  const given = answersTo(state, digest);
  if (given.some(({ kind }) => kind !== 'approve')) return true;
  return given.length > 0 && tally(state, approvers, given).every(({ missing }) => missing === 0);
}

export function countsFor(state: RunState, approvers: Wait['approvers'], person: Person): boolean {
  return approvers?.some((each) => counts(state, each, person)) ?? true;
}

/** Whoever reloaded the run has chosen what it does, just as its starter did. */
export function counts({ start, rewinds }: RunState, approvers: Approvers, person: Person): boolean {
  const hasReloaded = rewinds.some(({ reloaded, by }) => reloaded && by === person.by);
  return mayAnswer(person, approvers, hasReloaded ? person.by : start.by);
}

/** What a step can take an answer to now. */
export function questionOf(state: RunState, node: Node): Wait | undefined {
  const { wait, asked } = node;
  return wait ?? (asked && !isSettled(node) && !isAnswered(state, asked) ? asked : undefined);
}

/** A person's new reason takes the place of their last. */
export function addOverride(overrides: readonly Override[], override: Override | undefined): readonly Override[] {
  return override ? [...overrides.filter(({ by }) => by !== override.by), override] : overrides;
}

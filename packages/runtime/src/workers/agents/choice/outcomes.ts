import type { Store } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';

/** What the gates said of one attempt. Nothing that an agent claims is an outcome. */
export type Outcome = {
  readonly capability: string;
  readonly agent: string;
  readonly model: string | null;
  readonly passed: boolean;
};

export type Tally = { readonly passed: number; readonly judged: number };

const COLLECTION = 'agent-outcomes';
/** For 95% confidence. */
const Z = 1.96;

/** `attempt` names it within the project, so that recording it again after a crash counts it once. */
export function recordOutcome(store: Store, project: string, attempt: string, outcome: Outcome): Promise<void> {
  return store.records(COLLECTION).put(prefix(project, outcome.capability) + attempt, outcome);
}

export async function readOutcomes(store: Store, project: string): Promise<Outcome[]> {
  return (await store.records(COLLECTION).list(prefix(project))).map(({ value }) => value as Outcome);
}

export function tally(outcomes: readonly Outcome[]): Tally {
  return { passed: outcomes.filter(({ passed }) => passed).length, judged: outcomes.length };
}

/** Wilson's lower bound on the pass rate, by which 10 of 10 ranks below 95 of 100. */
export function lowerBound({ passed, judged }: Tally): number {
  const spread = Z * Math.sqrt((passed * (judged - passed)) / judged + Z ** 2 / 4);
  return Math.max(0, (passed + Z ** 2 / 2 - spread) / (judged + Z ** 2));
}

/** The highest pass rate that a record leaves likely. It is 1 until an attempt fails. */
export function upperBound({ passed, judged }: Tally): number {
  return passed === judged ? 1 : 1 - lowerBound({ passed: judged - passed, judged });
}

const prefix = (project: string, capability?: string) =>
  `${sha256(project).slice(0, 16)}/${capability === undefined ? '' : `${encodeURIComponent(capability)}/`}`;

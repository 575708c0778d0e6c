import type { Verdict } from '@writ/charter';
import { gravity } from '@writ/commands';
import type { Actor, Classified, Effect, Provider } from '@writ/engine-api';
import type { Found } from '../registry/operations.ts';
import { strictest } from './rules.ts';
import type { Params } from './unknown.ts';

/** An operation that somebody asks for. */
export interface Request extends Found {
  readonly params: Params;
  /** The parameters are unchecked, or some are unknown. The verdict is then the mildest that is certain. */
  readonly partial?: boolean;
  /** Its step has not started, so `directory` may not be where it will run, or as it will be by then. */
  readonly ahead?: boolean;
  /** It is only foreseen, and earlier steps may change `directory` first. */
  readonly mayChange?: boolean | undefined;
  readonly actor: Actor;
  readonly directory: string;
  /** The program of a command line whose other words are unknown. */
  readonly program?: string | undefined;
}

/** One of the things that an operation does, with policy's verdict on it. */
export interface Part extends Verdict {
  /** What it really is, such as `git push`. */
  readonly action: string;
  readonly effect: Effect;
  readonly resource?: string | undefined;
}

/** It is named after the part that decides. */
export interface Judgement extends Part {
  readonly parts: readonly Part[];
  /** Every resource, where it has several. */
  readonly resources?: readonly string[] | undefined;
  /** The writes of its programs that may have been sent although it failed. */
  readonly writes?: readonly { readonly provider?: Provider | undefined; readonly action: Classified }[];
  /** Set if it works with the commits of its directory. If `within`, a command inside its script or wrapper does. */
  readonly history?:
    | { readonly commits: boolean; readonly publishes: readonly string[]; readonly within?: boolean }
    | undefined;
  /** It blocks until something happens. */
  readonly waits?: boolean | undefined;
  /** The program that it needs. */
  readonly program?: string | undefined;
  /** The variables that choose the accounts of its programs. */
  readonly accounts?: Readonly<Record<string, string>>;
  /** The files that decide what it does. */
  readonly boundTo?: readonly string[];
}

/** The strictest part decides, and among equals the gravest. */
export function combine(parts: readonly Part[]): Judgement {
  const gravest = parts.toSorted((a, b) => gravity(b) - gravity(a));
  const verdict = strictest(gravest);
  const decisive = gravest.find(({ decision }) => decision === verdict.decision) as Part;
  const atWorst = verdict.atWorst ?? verdict;
  return { ...decisive, ...verdict, effect: (gravest[0] ?? decisive).effect, atWorst, parts };
}

export function resourcesOf(actions: readonly Classified[]): string[] | undefined {
  const all = [...new Set(actions.flatMap(({ resource }) => resource ?? []))];
  return all.length > 1 ? all : undefined;
}

export function historyOf(
  actions: readonly { provider?: Provider | undefined; classified: Classified }[],
): Judgement['history'] {
  const roles = actions.flatMap(({ provider, classified }) => provider?.history?.[classified.operation] ?? []);
  const publishes = actions.flatMap(({ classified }) => classified.publishes ?? []);
  return roles.length + publishes.length > 0 ? { commits: roles.includes('commits'), publishes } : undefined;
}

import type { PinnedGate } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import type { Target } from '../../model/place.ts';

/** Why a gate did not pass, and the verdict that follows. */
export const VERDICT_FOR = {
  exit_status: 'fail',
  protected_path: 'fail',
  surface_cannot_hold: 'cannot_evaluate',
  no_changes: 'cannot_evaluate',
  tree_changed: 'cannot_evaluate',
  timeout: 'cannot_evaluate',
  not_runnable: 'cannot_evaluate',
  sandbox_refused: 'cannot_evaluate',
} as const;

export type Reason = keyof typeof VERDICT_FOR;

export type Verdict = {
  readonly gate: string;
  readonly verdict: 'pass' | (typeof VERDICT_FOR)[Reason];
  /** One of `VERDICT_FOR`. */
  readonly reason: string | null;
  /** The reason in words. */
  readonly message: string;
  readonly severity: PinnedGate['severity'];
  readonly surface: Target['surface'];
  readonly lane: string | null;
  /** What was judged. Both are null where there was no tree. */
  readonly commit: string | null;
  readonly tree: string | null;
  /** The end of what the check printed. */
  readonly log: string;
};

export const blocks = ({ verdict, severity }: Verdict): boolean => verdict !== 'pass' && severity === 'blocking';

/** Throws `gate_failed` if any verdict blocks. The failed step keeps `output`. */
export function refuseBlocked(
  verdicts: readonly Verdict[],
  output: JsonObject,
  gates: readonly PinnedGate[] = [],
): void {
  const blocking = verdicts.filter(blocks);
  if (blocking.length === 0) return;
  const ending = blocking[0]?.log.trimEnd().split('\n').slice(-10) ?? [];
  const message = [blocking.map((each) => each.message).join('; '), ...ending].join('\n').trimEnd();
  const unfit = gates.find(
    ({ name, requires }) =>
      requires.length > 0 &&
      blocking.some((each) => each.gate === name && each.reason === 'surface_cannot_hold' && each.tree),
  );
  throw new WritError('gate_failed', message, { output, hint: unfit && hintFor(unfit) });
}

function hintFor({ name, origin }: PinnedGate): string {
  if (origin === 'capability' || origin === 'project')
    return `See "requires" of that gate in ${origin === 'project' ? 'writ.yaml' : 'the capability'}.`;
  return `That gate comes from the pack ${origin}. To judge by your own, state "gates.${name}" in writ.yaml.`;
}

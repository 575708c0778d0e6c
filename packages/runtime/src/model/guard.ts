import type { Approvers } from '@writ/charter';
import { type Effect, GUARD_ENTRY, type RunSummary } from '@writ/engine-api';
import type { Timed } from './events.ts';

/** What the chain of one of the guard's entries holds: the call, then what became of it. Writ performed none of it. */
export type GuardEvent =
  | {
      readonly type: 'guard.judged';
      readonly run: string;
      readonly project: string;
      readonly cwd: string;
      readonly agent: string;
      readonly session?: string;
      /** The user who runs the agent. */
      readonly by: string;
      /** The command line, or the tool and its files. */
      readonly call: string;
      readonly decision: GuardAction['decision'];
      readonly actions: readonly GuardAction[];
      /** The work that was saved first, in words. */
      readonly saved?: string;
      /** Who had approved what policy asks about. */
      readonly approvedBy?: string;
    }
  | {
      readonly type: 'guard.approved';
      readonly by: string;
      readonly scope: 'once' | 'session' | 'always';
      readonly note?: string;
    }
  | { readonly type: 'guard.rejected'; readonly by: string; readonly note?: string }
  /** The agent says so. It tells no exit status. */
  | { readonly type: 'guard.reported'; readonly outcome: 'ran' | 'failed' }
  | { readonly type: 'guard.undone'; readonly by: string; readonly undone: number; readonly left: number };

export type GuardAction = {
  readonly action: string;
  readonly effect: Effect;
  readonly resource?: string;
  readonly decision: 'pass' | 'ask' | 'deny';
  readonly reason: string;
  /** What the agent can do in its place. */
  readonly instead?: string;
  readonly approvers?: readonly Approvers[];
  /** On an `ask`: the hashes that an approval is bound to. `wide` is absent where a rule asks. */
  readonly binds?: { readonly once: string; readonly wide?: string };
  /** The commit that it was asked for. */
  readonly commit?: string;
};

/** An entry's row in the list. It has ended as soon as it begins, so nothing ever tries to drive it. */
export function guardSummary({
  run: id,
  project,
  at,
}: Timed<Extract<GuardEvent, { type: 'guard.judged' }>>): RunSummary {
  return { id, capability: GUARD_ENTRY, project, actor: 'agent', status: 'succeeded', startedAt: at, endedAt: at };
}

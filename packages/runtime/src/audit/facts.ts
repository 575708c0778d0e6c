import type { Actor, RunStatus } from '@writ/engine-api';
import type { Answer, Provenance } from '../model/events.ts';
import type { AuditEntry } from './entry.ts';
import type { GateFact } from './gates.ts';

/** What a receipt says of a run. `reported` marks what Writ was told, and did not see. */
export type Receipt = {
  readonly run: {
    readonly id: string;
    readonly capability: string;
    readonly project: string;
    readonly commit: string | null;
    readonly actor: Actor;
    readonly by: string | null;
    readonly status: RunStatus;
    readonly startedAt: string;
    readonly endedAt: string | null;
    readonly pruned: boolean;
  } & Provenance;
  readonly gates: readonly GateFact[];
  readonly agents: readonly { step: string; agent: string; model: string | null; reported: boolean }[];
  /** What people said to waiting steps, in order. */
  readonly answers: readonly { at: string; step: string; kind: Answer['kind']; by: string; note: string | null }[];
  /** All but the reads that were allowed. */
  readonly actions: readonly Omit<
    AuditEntry,
    'run' | 'source' | 'capability' | 'project' | 'commit' | 'by' | 'agent'
  >[];
  /** How far the run's chain went, its last hash, and the last hash of the ledger. */
  readonly record: { readonly events: number; readonly head: string; readonly ledgerHead: string | null };
};

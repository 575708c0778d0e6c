import type { Reversal } from '@writ/engine-api';

/** One write's undo, while it is in use. */
export interface Inspector {
  /** Whose words the reversals' actions are in. Without one, policy has no say. */
  readonly provider?: string;
  /** As for the probe of the write. */
  readonly rejectsDuplicates?: boolean | undefined;
  readonly settleMs?: number | undefined;
  inspect(): Promise<readonly Reversal[]>;
}

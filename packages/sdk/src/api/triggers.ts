import type { RunStatus } from '@writ/engine-api';

export interface TriggerList {
  readonly triggers: readonly TriggerView[];
  /** Newest first. */
  readonly deliveries: readonly DeliveryView[];
}

export interface TriggerView {
  readonly name: string;
  readonly kind: 'cron' | 'webhook' | 'runs';
  readonly capability: string;
  readonly cron: string | null;
  readonly timezone: string | null;
  /** The forge that signs its webhook. */
  readonly verify: string | null;
  /** The events of runs that it follows. */
  readonly on: readonly string[];
  readonly overlap: 'queue' | 'skip' | 'replace' | 'allow';
  /** The file of the floor that states it. */
  readonly floor: string | null;
  /** The latest delivery that started a run. */
  readonly last: DeliveryView | null;
  /** A schedule's next tick. It fires only if a server or a cluster is up then. */
  readonly next: string | null;
}

/** What came of one tick, one webhook request or one event of a run. */
export interface DeliveryView {
  readonly trigger: string;
  readonly at: string;
  /** The event's `id`, or the time of a tick. */
  readonly id: string | null;
  /** The event's `type`. */
  readonly type: string | null;
  /** `refused` for a wrong signature or body. `failed` if no run could be started. */
  readonly outcome: 'started' | 'duplicate' | 'ignored' | 'skipped' | 'refused' | 'failed';
  /** Why it started nothing, or else why its run failed or waits. */
  readonly reason: string | null;
  readonly run: string | null;
  /** That of its run, now. */
  readonly status: RunStatus | null;
  /** The run whose event it was. */
  readonly follows: string | null;
}

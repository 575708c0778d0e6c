import type { Message, PlanItem } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import type { Step, Workers } from '../model/context.ts';
import type { Event, EventOf } from '../model/events.ts';
import type { CompoundNode } from '../model/state/state.ts';

/** All that the driver is handed. It knows no kind of step, and no feature. */
export interface Driving {
  readonly workers: Workers;
  /** Interrupts the run. */
  readonly signal?: AbortSignal | undefined;
  /** Interrupts it gently: nothing more starts, and what has started may finish. */
  readonly drain?: AbortSignal | undefined;
  /** The longest timer that this process waits for. A run with nothing sooner to do is left waiting. Default: any. */
  readonly sitOutMs?: number | undefined;
  /** Whether it waits for a lock. Default: only if `sitOutMs` sets no limit. */
  readonly sitOutLocks?: boolean | undefined;
  /** Somebody wakes the run when its lock is free, so it is not due merely to look again. */
  readonly wokenForLocks?: boolean | undefined;
  /** @deprecated It has no effect. */
  readonly storesNothing?: boolean;
  /** Called before each worker. It may throw `Waiting`. */
  beforeWork(step: Step): void;
  /** Called in place of the worker of a step that is cancelled while nobody works on it. */
  cancelIdle(step: Step): Promise<void>;
  /** Called before the run's last event for now: with its ending, or with none if it waits or is interrupted. */
  beforeStop(ending: EventOf<'run.ended'> | undefined): Promise<void>;
  /** What a run that stops to wait still means to write. */
  lookAhead?(): Promise<EventOf<'run.waiting'>['ahead']>;
  expand(node: CompoundNode, steps: Json): Promise<PlanItem[]>;
  inbox(): Promise<readonly Message[]>;
  dealWith(message: number): void;
  /** Has the driver told whenever a worker records something. */
  onRecord(wake: (event: Event) => void): void;
}

/** How often the inbox is read, and a lock is tried. */
export const POLL_MS = 150;

import type { Journal } from '@writ/engine-api';
import { awaitTime } from '../budget/limits.ts';
import { askerOf } from '../classify/asker.ts';
import { classifierOf } from '../classify/settings.ts';
import type { Compiler } from '../compile/context.ts';
import { drive } from '../drive/drive.ts';
import type { Driving } from '../drive/driving.ts';
import { storeFailedSteps } from '../journal/failures.ts';
import { createOutputs, type Outputs } from '../journal/outputs/outputs.ts';
import { refuseIfFull } from '../journal/outputs/state.ts';
import { createWriter } from '../journal/writer.ts';
import { govern } from '../lifecycle/govern.ts';
import type { Run } from '../model/context.ts';
import type { Credentials } from '../model/credentials.ts';
import type { Ending, Event } from '../model/events.ts';
import type { Parts } from '../model/parts.ts';
import { fold } from '../model/state/fold.ts';
import type { RunState } from '../model/state/state.ts';
import { toleratedFailures } from '../model/state/state.ts';
import { pinnedCharter } from '../model/stored/pinned.ts';
import type { ShownEvent } from '../model/views.ts';
import { closeSurfaces, pauseSurfaces } from '../placement/bounds.ts';
import type { Input } from '../schedule/commands.ts';
import { learnFromEvent } from '../secrets/notice.ts';
import { showEvent } from '../view/events.ts';
import { probeOpenWrites } from '../workers/operation/work.ts';
import { workersFrom } from '../workers/table.ts';
import { lookAhead } from './ahead.ts';
import { expand } from './expand.ts';

export interface SessionOptions
  extends Pick<Driving, 'signal' | 'drain' | 'sitOutMs' | 'sitOutLocks' | 'wokenForLocks'> {
  /** The person who says yes to whatever policy asks. */
  readonly yesBy?: string | undefined;
  readonly approving?: Run['approving'];
  /** From then on the run waits where policy asks. */
  readonly yesEnded?: AbortSignal | undefined;
  readonly checkYes?: Run['checkYes'];
  readonly onEvent?: ((event: ShownEvent) => void) | undefined;
  /** For steps that a strategy proposes. */
  readonly load: Compiler['load'];
}

/** A run from when one process takes it over until that process gives it up. */
export interface Session {
  readonly run: Run;
  /** Drives the run until it ends, waits or is interrupted, and gives it up. */
  go(first: Input, driving?: Partial<Driving>): Promise<void>;
  /** Gives the run up without driving it. */
  release(): Promise<void>;
  /** The state, if the run has succeeded and reading its journal for showing would only build the same again. */
  shown(): RunState | undefined;
}

export interface Started {
  readonly id: string;
  /** Settles once this process has given the run up. Rejects if the store failed. */
  readonly stopped: Promise<void>;
  readonly shown?: Session['shown'];
}

type Owned = { journal: Journal; state: RunState; seq: number; credentials: Credentials; outputs?: Outputs };

const WORKERS = workersFrom((kind, work, step) => kind.work(work, step));

export function sessionOf(parts: Parts, owned: Owned, policies: Run['policies'], options: SessionOptions): Session {
  const { journal, state, credentials } = owned;
  const { onEvent, signal, drain, sitOutMs, sitOutLocks, wokenForLocks, yesBy, yesEnded, load } = options;
  const id = state.start.run;
  let { seq } = owned;
  const { outputs = createOutputs(undefined, credentials.secrets.unseal) } = owned;
  let onRecord = (_: Event) => {};
  const writer = createWriter(journal, {
    state,
    secrets: credentials.secrets,
    outputs,
    onStored(events) {
      if (onEvent) for (const event of events) onEvent(showEvent(event, id, ++seq));
    },
  });
  if (seq === 0) writer.add(state.start);
  const charter = pinnedCharter(state.start);
  const run: Run = {
    id,
    parts,
    state,
    charter,
    policies,
    classifier: {
      ...classifierOf({ parts, charter, credentials, policies, capability: state.start.capability }),
      asker: askerOf(state, parts.clock),
    },
    approving: options.approving,
    credentials,
    checkYes: options.checkYes,
    get yesBy() {
      return yesEnded?.aborted ? undefined : yesBy;
    },
    soleOwnerSince: journal.predecessorDead ? parts.clock.now() : undefined,
    record(event) {
      const timed = { ...event, at: parts.clock.now() };
      learnFromEvent(run, event);
      fold(state, timed);
      writer.add(timed);
      onRecord(event);
    },
    flush: writer.flush,
    govern: (action) => govern(run, action),
  };
  const driving: Driving = {
    workers: WORKERS,
    beforeWork(step) {
      refuseIfFull(outputs, step.node);
      awaitTime(step);
    },
    cancelIdle: probeOpenWrites,
    lookAhead: () => lookAhead(run),
    beforeStop: (ending) => saveWork(run, ending),
    signal,
    drain,
    sitOutMs,
    sitOutLocks,
    wokenForLocks,
    inbox: async () => (await parts.store()).inbox(id),
    dealWith: writer.dealWith,
    onRecord(wake) {
      onRecord = wake;
    },
    expand: (node, steps) => expand(run, node, steps, load),
  };
  return {
    run,
    go: (first, overrides) => drive(run, first, { ...driving, ...overrides }).finally(() => journal.release()),
    release: () => journal.release(),
    shown: () =>
      owned.seq === 0 && state.status === 'succeeded' && writer.isVerbatim() && outputs.arePlain() ? state : undefined,
  };
}

/** Commits a run's work to its branches, before the run is recorded as stopped. */
async function saveWork(run: Run, ending: Ending | undefined): Promise<void> {
  await (ending ? closeSurfaces(run, ending) : pauseSurfaces(run));
  const failed = ending?.status === 'succeeded' ? toleratedFailures(run.state.root) : 0;
  if (failed > 0 || run.state.rewinds.length > 0) await storeFailedSteps(await run.parts.store(), run.id, failed);
}

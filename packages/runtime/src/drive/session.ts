import type { Charter } from '@writ/charter';
import type { Actor, Journal } from '@writ/engine-api';
import { hasCode, type Json, type JsonObject, newId } from '@writ/kernel';
import type { Compiler } from '../compile/context.ts';
import { itemsOf, type Plan } from '../compile/plan.ts';
import { executionOf } from '../contract/execution.ts';
import type { Event, EventOf, Timed } from '../journal/events.ts';
import { readState } from '../journal/read.ts';
import { createWriter } from '../journal/writer.ts';
import { type Credentials, loadCredentials } from '../lifecycle/credentials.ts';
import { preflight } from '../lifecycle/preflight.ts';
import type { Parts } from '../parts.ts';
import { branchAtStart } from '../placement/bounds.ts';
import type { Input } from '../schedule/commands.ts';
import { fold, initialState } from '../schedule/fold.ts';
import type { RunState } from '../schedule/state.ts';
import { showEvent } from '../view/events.ts';
import type { ShownEvent } from '../view/model.ts';
import { WORKERS } from '../workers/table.ts';
import { type Driving, drive } from './driver.ts';
import { expand } from './expand.ts';
import type { Run } from './run.ts';

export interface SessionOptions
  extends Pick<Driving, 'signal' | 'drain' | 'sitOutMs' | 'sitOutLocks' | 'wokenForLocks'> {
  /** The person who says yes to whatever policy asks. */
  readonly yesBy?: string | undefined;
  readonly onEvent?: ((event: ShownEvent) => void) | undefined;
  /** For steps that a strategy proposes. */
  readonly load: Compiler['load'];
}

export interface NewRun {
  /** Default: a new one. */
  readonly id?: string;
  readonly queue?: string;
  readonly plan: Plan;
  readonly charter: Charter;
  readonly inputs: JsonObject;
  readonly cwd: string;
  /** What `run.branch` reads. Default: as the topology and the user's checkout decide. */
  readonly branch?: string;
  readonly actor: Actor;
  readonly by: string;
}

/** One owner's time with a run. */
export interface Session {
  readonly run: Run;
  /** Drives the run until it ends, waits or is interrupted, and gives it up. */
  go(first: Input, driving?: Partial<Driving>): Promise<void>;
  /** Gives the run up without driving it. */
  release(): Promise<void>;
  /** The state, if the run has succeeded and reading its journal for showing would only build the same again. */
  shown(): RunState | undefined;
}

/** A run whose first event is recorded and not yet stored. */
export async function newSession(
  parts: Parts,
  request: NewRun,
  options: SessionOptions & { journal(run: string): Promise<Journal> },
): Promise<Session> {
  const credentials = await loadCredentials(parts, request.charter);
  const start = await firstEvent(parts, request);
  const owned = { journal: await options.journal(start.run), state: initialState(start), seq: 0, credentials };
  return sessionOf(parts, owned, [request.charter.policy], options);
}

export async function firstEvent(
  parts: Parts,
  { id: run = newId(), plan, charter, ...rest }: NewRun,
): Promise<Timed<EventOf<'run.started'>>> {
  return {
    type: 'run.started',
    at: parts.clock.now(),
    run,
    capability: plan.capability,
    project: charter.project,
    ...rest,
    branch: rest.branch ?? (await branchAtStart(parts, run, plan, charter.project)),
    execution: await executionOf(parts, charter, plan),
    plan: plan as unknown as Json,
    charter: { ...charter, capabilities: {} } as unknown as Json,
  };
}

export async function startRun(parts: Parts, request: NewRun, options: SessionOptions): Promise<Started> {
  const store = await parts.store();
  return beginRun(await newSession(parts, request, { ...options, journal: (run) => store.create(run) }));
}

/** Takes a run's first step. If the check before it refuses the run, the refusal is all that the run records. */
export async function beginRun(session: Session): Promise<Started> {
  const { run } = session;
  try {
    const refusal = await preflight(run);
    await run.flush();
    if (!refusal) return { id: run.id, stopped: session.go(run.state.start), shown: session.shown };
    for (const event of refusal.denials) run.record(event);
    run.record({ type: 'run.ended', status: 'failed', error: refusal.error });
    await run.flush();
    return { id: run.id, stopped: session.release() };
  } catch (error) {
    await session.release();
    throw error;
  }
}

export interface Started {
  readonly id: string;
  /** Settles once this process has given the run up. Rejects if the store failed. */
  readonly stopped: Promise<void>;
  readonly shown?: Session['shown'];
}

/** Takes over an existing run, or returns undefined while it has another owner. `today` is its project's charter now. */
export async function claimRun(
  parts: Parts,
  id: string,
  options: SessionOptions & { today: Charter },
): Promise<Session | undefined> {
  const store = await parts.store();
  const journal = await store.claim(id);
  if (!journal) return undefined;
  try {
    const read = (open: (event: Timed<Event>) => Timed<Event>) => readState(store, id, { wanted: () => true, open });
    const first = await readState({ ...store, entries: (run) => store.entries(run, { limit: 1 }) }, id, {
      wanted: () => true,
      open: (event) => event,
    });
    const pinned = first.state.start.charter as unknown as Charter;
    const credentials = await loadCredentials(parts, pinned);
    const { state, seq } = await read(credentials.secrets.unseal).catch(async (error) => {
      if (!hasCode(error, 'secret_missing')) throw error;
      await connectAll(parts, first.state.plan, credentials);
      return read(credentials.secrets.unseal);
    });
    // Nothing is probed or repeated while a program of the last owner's could still be at it.
    const groups = [...state.working].flatMap((node) => node.groups ?? []);
    await Promise.all(groups.map((group) => parts.processes.stop(group)));
    const { policy } = state.start.charter as unknown as Charter;
    return sessionOf(parts, { journal, state, seq, credentials }, [policy, options.today.policy], options);
  } catch (error) {
    await journal.release();
    throw error;
  }
}

/** A provider's credential is known only once it has connected. */
async function connectAll(parts: Parts, plan: Plan, credentials: Credentials): Promise<void> {
  const used = new Set(
    itemsOf(plan).map((item) => item.kind === 'primitive' && item.work.type === 'operation' && item.work.provider),
  );
  const providers = [...parts.providers.values()].filter(({ name }) => used.has(name));
  await Promise.allSettled(providers.map((provider) => credentials.connect(provider, {})));
}

type Owned = { journal: Journal; state: RunState; seq: number; credentials: Credentials };

function sessionOf(parts: Parts, owned: Owned, policies: Run['policies'], options: SessionOptions): Session {
  const { journal, state, credentials } = owned;
  const { onEvent, signal, drain, sitOutMs, sitOutLocks, wokenForLocks, yesBy, load } = options;
  const id = state.start.run;
  let { seq } = owned;
  let onRecord = () => {};
  const writer = createWriter(journal, {
    state,
    secrets: credentials.secrets,
    onStored(events) {
      if (onEvent) for (const event of events) onEvent(showEvent(event, id, ++seq));
    },
  });
  if (seq === 0) writer.add(state.start);
  const run: Run = {
    id,
    parts,
    state,
    charter: state.start.charter as unknown as Charter,
    policies,
    credentials,
    yesBy,
    soleOwnerSince: journal.predecessorDead ? parts.clock.now() : undefined,
    record(event) {
      const timed = { ...event, at: parts.clock.now() };
      fold(state, timed);
      writer.add(timed);
      onRecord();
    },
    flush: writer.flush,
  };
  const driving: Driving = {
    workers: WORKERS,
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
    shown: () => (owned.seq === 0 && state.status === 'succeeded' && writer.isVerbatim() ? state : undefined),
  };
}

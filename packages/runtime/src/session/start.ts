import type { Charter, Override } from '@writ/charter';
import type { Actor, Journal } from '@writ/engine-api';
import { type JsonObject, newId } from '@writ/kernel';
import { executionOf } from '../contract/execution.ts';
import type { Blobs } from '../journal/outputs/loader.ts';
import { createOutputs } from '../journal/outputs/outputs.ts';
import { deny } from '../lifecycle/govern.ts';
import type { Learned } from '../model/credentials.ts';
import type { EventOf, Provenance, Timed } from '../model/events.ts';
import type { ExecutionRequest } from '../model/execution.ts';
import type { Parts } from '../model/parts.ts';
import type { Plan } from '../model/plan.ts';
import { initialState } from '../model/state/fold.ts';
import type { Continued } from '../model/stored/notes.ts';
import { pin } from '../model/stored/pinned.ts';
import { branchAtStart } from '../placement/bounds.ts';
import { loadCredentials } from '../secrets/credentials.ts';
import { learnFromPlan } from '../secrets/plan.ts';
import { withVault } from '../secrets/vault.ts';
import { headCommit } from './head.ts';
import { preflight } from './preflight.ts';
import { type Session, type SessionOptions, type Started, sessionOf } from './session.ts';

export interface NewRun extends Provenance {
  /** Default: a new one. */
  readonly id?: string;
  readonly queue?: string;
  readonly plan: Plan;
  /** The name or path that finds the capability again, or null if there is none. */
  readonly source?: string | null;
  readonly charter: Charter;
  readonly inputs: JsonObject;
  readonly cwd: string;
  /** What `run.branch` reads. Default: as the topology and the user's checkout decide. */
  readonly branch?: string;
  /** What an embedding host says of itself, for the execution contract. */
  readonly host?: ExecutionRequest;
  readonly continues?: Continued;
  readonly actor: Actor;
  readonly by: string;
  /** The groups that the starter's sign-in supplied. */
  readonly groups?: readonly string[] | undefined;
  readonly override?: Override | undefined;
}

/** A run whose first event is recorded and not yet stored. */
export async function newSession(
  parts: Parts,
  request: NewRun,
  options: SessionOptions & { journal(run: string, learned: Learned): Promise<Journal>; blobs?: Blobs },
): Promise<Session> {
  const credentials = await loadCredentials(parts, request.charter);
  const start = await firstEvent(parts, request, credentials.learned);
  const owned = {
    journal: await options.journal(start.run, credentials.learned),
    state: initialState(start),
    seq: 0,
    credentials,
    outputs: createOutputs(options.blobs, credentials.secrets.unseal),
  };
  return sessionOf(parts, owned, [request.charter.policy], options);
}

export async function firstEvent(
  parts: Parts,
  { id: run = newId(), plan, charter, host, ...rest }: NewRun,
  learned: Learned,
): Promise<Timed<EventOf<'run.started'>>> {
  return {
    type: 'run.started',
    at: parts.clock.now(),
    run,
    capability: plan.capability,
    project: charter.project,
    ...rest,
    commit: rest.repo?.commit ?? headCommit(charter.project),
    branch: rest.branch ?? (await branchAtStart(parts, run, plan, charter.project)),
    execution: await executionOf(parts, charter, plan, host),
    secretSources: await learnFromPlan(parts.providers, learned, plan, rest.inputs),
    ...pin(plan, charter),
  };
}

export async function startRun(parts: Parts, request: NewRun, options: SessionOptions): Promise<Started> {
  const store = await parts.store();
  const journal = async (run: string, learned: Learned) => withVault(await store.create(run), parts, run, { learned });
  return beginRun(await newSession(parts, request, { ...options, journal, blobs: store }));
}

/**
 * Takes a run's first step. If the check before it refuses the run, the refusal is all that the run records.
 * Only for Writ's own packages.
 */
export async function beginRun(session: Session): Promise<Started> {
  const { run } = session;
  try {
    const refusal = await preflight(run);
    await run.flush();
    if (!refusal) return { id: run.id, stopped: session.go(run.state.start), shown: session.shown };
    for (const { step, ...judged } of refusal.denials) deny(run, step, judged);
    run.record({ type: 'run.ended', status: 'failed', error: refusal.error });
    await run.flush();
    return { id: run.id, stopped: session.release() };
  } catch (error) {
    await session.release();
    throw error;
  }
}

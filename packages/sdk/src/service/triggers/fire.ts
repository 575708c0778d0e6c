import { evaluate, render, renderText, type Trigger } from '@writ/doctrine';
import type { Actor } from '@writ/engine-api';
import { hasCode, type JsonObject, toErrorData, WritError } from '@writ/kernel';
import type { Firing } from '../../api/service.ts';
import type { Assembly } from '../../assembly/assembly.ts';
import { type Once, startedUnder } from '../../control/once.ts';
import { begin } from '../../control/start.ts';
import { steerCalls } from '../../control/steer.ts';
import { supervisedRuns } from '../../runs/supervised.ts';
import { type Delivered, deliveriesOf } from './deliveries.ts';

/** One tick, delivery or event of a run. `id` is the same whenever it comes again. */
export type Occasion = {
  readonly project: string;
  readonly name: string;
  readonly trigger: Trigger;
  readonly id: string;
  readonly event: JsonObject;
  readonly type?: string;
  /** When it happened, if several processes may see it. They then record it as one. */
  readonly at?: number;
  /** The run whose event it is. */
  readonly follows?: string;
  /** Default: `person`. */
  readonly actor?: Actor;
};

export type Fire = (occasion: Occasion) => Promise<Firing>;

/** Starts at most one run for each occasion, by the trigger's rule for overlap, and records what came of it. */
export function createFire(assembly: Assembly): Fire {
  const { onNotice } = assembly;
  const { cancel } = steerCalls(assembly);

  async function fire({ project, name, trigger, id, event, actor, follows }: Occasion): Promise<Firing> {
    const store = await assembly.store();
    const by = `trigger:${name}`;
    const once: Once = { project, key: JSON.stringify([by, id]), asked: '' };
    const earlier = await startedUnder(store, once);
    if (earlier) return { outcome: 'duplicate', run: earlier };
    const reason = whyIgnored(trigger, event);
    if (reason) return { outcome: 'ignored', run: null, reason };

    const key = trigger.key === undefined ? '' : ` ${renderText(trigger.key, { event })}`;
    const queue = trigger.overlap === 'allow' ? undefined : `${by}${key}`;
    const rivals = trigger.overlap === 'skip' || trigger.overlap === 'replace' ? await standingIn(project, queue) : [];
    if (trigger.overlap === 'skip' && rivals[0])
      return { outcome: 'skipped', run: null, reason: `run ${rivals[0]} has not ended` };

    const inputs = render(trigger.with, { event }) as JsonObject;
    const started = await begin(
      assembly,
      { capability: trigger.capability, inputs, by, actor },
      { detach: true },
      { once, queue, follows },
    );
    assembly.track(started.stopped);
    if (started.repeated) return { outcome: 'duplicate', run: started.id };
    // A run that was refused before its first step replaces nothing.
    const isRefused = rivals.length > 0 && (await store.runs({ idPrefix: started.id }))[0]?.status === 'failed';
    for (const run of isRefused ? [] : rivals) if (run !== started.id) await cancel({ run, by }, { detach: true });
    return { outcome: 'started', run: started.id };
  }

  async function standingIn(project: string, queue: string | undefined): Promise<string[]> {
    const store = await assembly.store();
    const supervised = await supervisedRuns(store, project).all();
    const open = await store.runs({ status: ['running', 'waiting', 'interrupted'] });
    return open.map(({ id }) => id).filter((id) => supervised.get(id)?.queue === queue);
  }

  async function fireAndRecord(occasion: Occasion): Promise<Firing> {
    const { project, name, id, type, at, follows } = occasion;
    const deliveries = deliveriesOf(await assembly.store(), project);
    const isShared = at !== undefined;
    const record = (result: Pick<Delivered, 'outcome' | 'run' | 'reason'>) =>
      deliveries.add({ trigger: name, at: at ?? Date.now(), id, type, follows, ...result }, isShared ? id : undefined);
    const firing = await fire(occasion).catch(async (error) => {
      if (!hasCode(error, 'store_failed')) await record({ outcome: 'failed', reason: toErrorData(error).message });
      throw error;
    });
    // Whoever started the run may have been killed before recording that.
    const outcome = isShared && firing.run ? 'started' : firing.outcome;
    await record({ ...firing, outcome, run: firing.run ?? undefined });
    return firing;
  }

  // One occasion of a trigger at a time, so that each sees the run of the one before.
  const latest = new Map<string, Promise<unknown>>();
  return (occasion) => {
    const { name } = occasion;
    const fired = (latest.get(name) ?? Promise.resolve()).then(() => fireAndRecord(occasion));
    const told = fired.then(
      (firing) => {
        if (firing.outcome === 'started') onNotice({ message: `the trigger ${name} started a run`, run: firing.run });
        if (firing.outcome === 'skipped') onNotice({ message: `the trigger ${name} was skipped: ${firing.reason}` });
      },
      (error) => onNotice({ message: `the trigger ${name} started nothing`, error: toErrorData(error) }),
    );
    latest.set(name, told);
    return fired;
  };
}

/** For a caller that comes again: a failed firing is on record and is over, unless it was the store that failed. */
export function throwIfStoreFailed(error: unknown): undefined {
  if (hasCode(error, 'store_failed')) throw error;
}

/** A sender posts many kinds of event to one address, so one without the fields that `if` reads is no fault. */
function whyIgnored(trigger: Trigger, event: JsonObject): string | undefined {
  if (trigger.if === undefined) return undefined;
  try {
    const holds = evaluate(trigger.if, { event });
    if (typeof holds === 'boolean') return holds ? undefined : 'its "if" is false';
  } catch (error) {
    if (hasCode(error, 'missing_key')) return toErrorData(error).message;
    throw error;
  }
  throw new WritError('expression', 'the trigger\'s "if" is neither true nor false', { position: trigger.position });
}

import type { Trigger } from '@writ/doctrine';
import type { Store } from '@writ/engine-api';
import { didYouMean, WritError } from '@writ/kernel';
import { isoTime, readShown } from '@writ/runtime';
import { success } from '../../api/envelope.ts';
import type { Envelope } from '../../api/replies.ts';
import type { RequestOf } from '../../api/requests.ts';
import type { DeliveryView, TriggerList, TriggerView } from '../../api/triggers.ts';
import type { Assembly } from '../../assembly/assembly.ts';
import { ticksOf } from './cron.ts';
import { type Delivered, deliveriesOf } from './deliveries.ts';

export async function listTriggers(
  assembly: Assembly,
  { trigger: only, limit = 50 }: RequestOf<'triggers'> = {},
): Promise<Envelope<TriggerList>> {
  const { project, triggers } = (await assembly.project()).charter;
  const store = await assembly.store();
  const all = await deliveriesOf(store, project).list();
  const wanted = all.filter(({ trigger }) => only === undefined || trigger === only);
  if (only !== undefined && wanted.length === 0 && !Object.hasOwn(triggers, only))
    throw new WritError('not_found', `there is no trigger "${only}"`, {
      hint: didYouMean(only, Object.keys(triggers)),
    });

  const views = Object.entries(triggers).map(async ([name, trigger]) => {
    const last = all.find((each) => each.trigger === name && each.outcome === 'started');
    return triggerView(name, trigger, last ? await deliveryView(store, last) : null);
  });
  return success({
    triggers: await Promise.all(views),
    deliveries: await Promise.all(wanted.slice(0, limit).map((each) => deliveryView(store, each))),
  });
}

async function triggerView(name: string, trigger: Trigger, last: DeliveryView | null): Promise<TriggerView> {
  const { capability, cron = null, timezone, webhook, on = [], overlap, floor = null } = trigger;
  const next = cron ? (await ticksOf(cron, timezone))(Date.now()) : Number.POSITIVE_INFINITY;
  return {
    name,
    kind: cron ? 'cron' : webhook ? 'webhook' : 'runs',
    capability,
    cron,
    timezone: cron && (timezone ?? 'UTC'),
    verify: webhook?.verify ?? null,
    on,
    overlap,
    floor,
    last,
    next: Number.isFinite(next) ? isoTime(next) : null,
  };
}

async function deliveryView(store: Store, delivered: Delivered): Promise<DeliveryView> {
  const { trigger, at, outcome, id = null, type = null, run = null, follows = null } = delivered;
  const status = run ? ((await store.runs({ idPrefix: run, limit: 1 }))[0]?.status ?? null) : null;
  const state = run && (status === 'failed' || status === 'waiting') ? await readShown(store, run) : undefined;
  const stopped = state?.error ?? state?.working.values().find(({ wait }) => wait)?.wait;
  const reason = delivered.reason ?? stopped?.message ?? null;
  return { trigger, at: isoTime(at), id, type, outcome, reason, run, status, follows };
}

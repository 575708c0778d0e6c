import type { Json, JsonObject } from '@writ/kernel';
import { digest } from '@writ/kernel';
import type { Action } from '../model/action.ts';
import { describeAction } from '../model/action.ts';
import type { RunContext } from '../model/context.ts';
import type { ActionRecord } from '../model/events.ts';
import { logNote, noteRun, runNoted } from '../model/notes.ts';
import type { Node } from '../model/state/state.ts';
import { lineage } from '../model/state/state.ts';
import type { Resolved } from './resolve.ts';

type Write = Pick<ActionRecord, 'operation' | 'params'> & { readonly pinned?: JsonObject | undefined };

/** Equal for two writes with the same operation, parameters and commit. */
export function writeDigest({ credentials }: RunContext, { operation, params, pinned }: Write): string {
  return digest(credentials.secrets.seal({ operation, params, pinned }));
}

/** Equal for two steps that are written alike and stand for the same items, wherever in the file they are. */
export function stepDigest({ credentials }: RunContext, node: Node): string {
  const items = lineage(node).map(({ parent, index }) => parent?.children.items?.[index]);
  const work = node.item.kind === 'primitive' ? node.item.work : null;
  return digest(credentials.secrets.seal([work, ...items.filter((item) => item !== undefined)]));
}

/**
 * After a run was taken back, a write that it has made before takes that write's output and is not sent. A step that
 * has written, and would now write something else, asks first.
 */
export function reuseOrAsk(
  { step, key, record, fresh }: Resolved,
  { endpoint, pinned }: Pick<Action, 'endpoint' | 'pinned'>,
): Partial<Action> | undefined {
  const { run, node } = step;
  const reusable = fresh ? undefined : runNoted(run.state, 'reusable');
  if (!reusable?.length) return undefined;
  const free = reusable.filter((each) => (runNoted(run.state, `reused ${each.key}`) ?? key) === key);
  const [wanted, own] = [writeDigest(run, { ...record, pinned }), stepDigest(run, node)];
  // The first release did not record where a write went.
  const same = free.filter((each) => each.write === wanted && (each.endpoint ?? endpoint) === endpoint);
  const earlier =
    same.find((each) => runNoted(run.state, `reused ${each.key}`)) ?? same.find((each) => each.step === own) ?? same[0];
  if (earlier) {
    noteRun(run, `reused ${earlier.key}`, key);
    logNote(step, `${describeAction(record)} was done earlier in this run, and is not sent again`);
    return notSent(record, () => run.state.written.get(earlier.key) ?? null);
  }
  if (record.verdict !== 'allow' || !free.some((each) => each.step === own)) return undefined;
  const reason = `${record.action} was done by this step before, with other values, and would be done again`;
  return { record: { ...record, verdict: 'ask' }, verdict: { decision: 'ask', reason } };
}

/** Makes a write that has nothing to send into a read, which needs no approval. */
export function notSent(record: ActionRecord, output: () => Json): Partial<Action> {
  return {
    record: { ...record, effect: 'read' },
    verdict: { decision: 'allow', reason: '' },
    key: undefined,
    idempotent: undefined,
    before: undefined,
    perform: async () => output(),
  };
}

import { formatDuration, hasCode, WritError } from '@writ/kernel';
import { type Run, type RunContext, type Step, Waiting, type Worker } from '../model/context.ts';
import type { Ending, Wait } from '../model/events.ts';
import { stepName } from '../model/state/names.ts';
import type { Node } from '../model/state/state.ts';
import { failure } from '../schedule/ending.ts';
import { labelAt } from '../schedule/label.ts';
import type { Driving } from './driving.ts';
import type { Locks } from './locks.ts';

/** The result of one dispatch. A compound that has got its lock has neither. */
export type Result = { readonly ending?: Ending; readonly wait?: Wait };

type Controllers = { readonly cancellation: AbortController; readonly limit: AbortController };

/**
 * A signal is made when it is first read, and most steps of a large run read neither. The getters are shared: V8 keeps
 * those of an object literal in its old space, and with them every finished step until the next full collection.
 */
const SIGNALS: PropertyDescriptorMap = {
  cancel: {
    enumerable: true,
    get(this: Controllers) {
      return this.cancellation.signal;
    },
  },
  deadline: {
    enumerable: true,
    get(this: Controllers) {
      return this.limit.signal;
    },
  },
};

/** One dispatch of one node. It never rejects. */
export async function work(
  run: Run,
  node: Node,
  cancellation: AbortController,
  { driving, locks }: { driving: Driving; locks: Locks },
): Promise<Result> {
  const { timeoutMs } = node.item;
  const limit = new AbortController();
  const step = Object.defineProperties({ run: run as RunContext, node, cancellation, limit }, SIGNALS) as Step &
    Controllers;
  const done = timeoutMs === undefined ? undefined : new AbortController();
  try {
    if (node.closing) return await driving.cancelIdle(step).then(() => ({ ending: { status: 'cancelled' } }));
    await locks.take(node);
    if (node.item.kind === 'compound') return {};
    driving.beforeWork(step);
    if (node.status === 'waiting') {
      const isOperation = node.item.kind === 'primitive' && node.item.work.type === 'operation';
      const label = isOperation ? undefined : labelAt({ state: run.state, node });
      run.record({ type: 'step.continued', step: node.path, label, stepName: stepName(node) });
    }
    if (timeoutMs !== undefined) {
      const expire = () =>
        limit.abort(new WritError('timeout', `timed out after ${formatDuration(timeoutMs)}`, { retryable: true }));
      run.parts.clock.sleep(timeoutMs, done?.signal).then(expire, () => {});
    }
    const worker = driving.workers[node.item.work.type] as Worker;
    return { ending: { status: 'succeeded', output: await worker(node.item.work, step) } };
  } catch (error) {
    if (error instanceof Waiting) return { wait: error.wait };
    return { ending: hasCode(error, 'cancelled') ? { status: 'cancelled' } : failure(error) };
  } finally {
    done?.abort();
  }
}

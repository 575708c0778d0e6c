import { formatDuration, hasCode, WritError } from '@writ/kernel';
import { awaitTime } from '../agents/budget/limits.ts';
import type { Ending, Wait } from '../journal/events.ts';
import { resolveAction } from '../lifecycle/action.ts';
import { recover } from '../lifecycle/recover.ts';
import { readDir } from '../placement/place.ts';
import { failure } from '../schedule/ending.ts';
import type { Node } from '../schedule/state.ts';
import type { Worker, Workers } from '../workers/table.ts';
import type { Locks } from './locks.ts';
import { type Run, type Step, Waiting } from './run.ts';

/** How one dispatch came back. A compound that has got its lock has neither. */
export type Result = { readonly ending?: Ending; readonly wait?: Wait };

type Controllers = { readonly flight: AbortController; readonly limit: AbortController };

/**
 * A signal is made when it is first read, and most steps of a large run read neither. The getters are shared: V8 keeps
 * those of an object literal in its old space, and with them every finished step until the next full collection.
 */
const SIGNALS: PropertyDescriptorMap = {
  cancel: {
    enumerable: true,
    get(this: Controllers) {
      return this.flight.signal;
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
  flight: AbortController,
  { workers, locks }: { workers: Workers; locks: Locks },
): Promise<Result> {
  const { timeoutMs } = node.item;
  const limit = new AbortController();
  const step = Object.defineProperties({ run, node, flight, limit }, SIGNALS) as Step & Controllers;
  const done = timeoutMs === undefined ? undefined : new AbortController();
  try {
    if (node.closing) return await windDown(step);
    await locks.take(node);
    if (node.item.kind === 'compound') return {};
    awaitTime(step);
    if (node.status === 'waiting') run.record({ type: 'step.continued', step: node.path });
    if (timeoutMs !== undefined) {
      const expire = () =>
        limit.abort(new WritError('timeout', `timed out after ${formatDuration(timeoutMs)}`, { retryable: true }));
      run.parts.clock.sleep(timeoutMs, done?.signal).then(expire, () => {});
    }
    const worker = workers[node.item.work.type] as Worker;
    return { ending: { status: 'succeeded', output: await worker(node.item.work, step) } };
  } catch (error) {
    if (error instanceof Waiting) return { wait: error.wait };
    return { ending: hasCode(error, 'cancelled') ? { status: 'cancelled' } : failure(error) };
  } finally {
    done?.abort();
  }
}

/** Cancels a step that nobody is working on. Writes that an earlier owner left open are probed, and never repeated. */
async function windDown(step: Step): Promise<Result> {
  for (const intent of step.run.state.unsettled.values()) {
    if (intent.step !== step.node.path) continue;
    const [provider = '', ...words] = intent.operation.split(' ');
    const name = intent.key.slice(step.node.key.length + 1);
    try {
      const request = { provider, operation: words.join(' '), params: intent.params, name, place: await readDir(step) };
      await recover(await resolveAction(step, request), intent);
    } catch {
      // The write stays among the run's unknown outcomes.
    }
  }
  return { ending: { status: 'cancelled' } };
}

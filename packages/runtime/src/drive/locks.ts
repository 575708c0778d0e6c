import type { Store, Ticket } from '@writ/engine-api';
import { lineage, type Node, type RunState } from '../schedule/state.ts';
import { type Run, Waiting } from './run.ts';

/** The locks that this owner holds. A new owner holds none, and takes its turn again before any step below one. */
export interface Locks {
  /** Undefined if the node already has every lock above it. Rejects with `Waiting` while another holds one. */
  take(node: Node): Promise<void> | undefined;
  leave(node: Node): Promise<void>;
}

export function createLocks(run: Run): Locks {
  const held = new Set<Node>();
  const ticket = (node: Node): Ticket => ({ run: run.id, step: node.path });
  let isQueued = run.state.start.queue !== undefined;
  const takeAll = async (holders: readonly Node[]) => {
    const store = await run.parts.store();
    if (isQueued) {
      const head = await joinQueue(store, run.state.start);
      if (head.run !== run.id) throw new Waiting({ reason: 'lock', message: `it is queued behind run ${head.run}` });
      isQueued = false;
    }
    for (const holder of holders.filter((each) => !held.has(each))) {
      const lock = holder.children?.lock ?? '';
      const head = await store.takeTurn(lock, ticket(holder));
      // A capability may call another with the same lock.
      const isOurs = head.run === run.id && holders.some(({ path }) => path === head.step);
      if (!isOurs) throw new Waiting({ reason: 'lock', message: `the lock "${lock}" is held by run ${head.run}` });
      held.add(holder);
    }
  };
  return {
    take(node) {
      const holders = [...lineage(node)].filter((each) => each.children?.lock !== undefined).reverse();
      return !isQueued && holders.every((holder) => held.has(holder)) ? undefined : takeAll(holders);
    },
    async leave(node) {
      held.delete(node);
      await (await run.parts.store()).leaveTurn(node.children?.lock ?? '', ticket(node));
    },
  };
}

/** Takes the run's place in the queue that it was started in, and returns the ticket at the head. */
export function joinQueue(store: Store, { run, project, queue }: RunState['start']): Promise<Ticket> {
  return store.takeTurn(`${project} ${queue}`, { run, step: '' });
}

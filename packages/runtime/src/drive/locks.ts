import type { Store, Ticket } from '@writ/engine-api';
import { type Run, Waiting } from '../model/context.ts';
import { lineage, type Node, type RunState } from '../model/state/state.ts';

/** The locks that this owner holds. A new owner holds none, and must get each again before any step below it runs. */
export interface Locks {
  /** Undefined if the node already has every lock above it. Rejects with `Waiting` while another holds one. */
  take(node: Node): Promise<void> | undefined;
  leave(node: Node): Promise<void>;
}

type Asker = Pick<Run, 'id' | 'state'> & { readonly parts: Pick<Run['parts'], 'store'> };

export function createLocks(run: Asker): Locks {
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
      const head = await store.takeTurn(queueOf(run, holder), ticket(holder));
      if (head.run !== run.id || head.step !== holder.path) {
        const owner = head.run === run.id ? 'another step of this run' : `run ${head.run}`;
        throw new Waiting({ reason: 'lock', message: `the lock "${holder.children?.lock}" is held by ${owner}` });
      }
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
      await (await run.parts.store()).leaveTurn(queueOf(run, node), ticket(node));
    },
  };
}

/** Whether a run that has stopped to wait for a lock or for its queue could now go on. Only for Writ's own packages. */
export async function hasItsTurn(store: Store, state: RunState): Promise<boolean> {
  const locks = createLocks({ id: state.start.run, state, parts: { store: async () => store } });
  for (const node of state.working) {
    if (node.wait?.reason !== 'lock') continue;
    try {
      await locks.take(node);
      return true;
    } catch (error) {
      if (!(error instanceof Waiting)) throw error;
    }
  }
  return false;
}

/** A capability may call others with its own lock. Those queue among themselves, since the caller keeps the rest out. */
function queueOf(run: Asker, holder: Node): string {
  const lock = holder.children?.lock ?? '';
  const caller = [...lineage(holder)].find((each) => each !== holder && each.children?.lock === lock);
  return caller ? JSON.stringify([lock, run.id, caller.path]) : lock;
}

/** Takes the run's place in the queue that it was started in, and returns the ticket at the head. */
export function joinQueue(store: Store, { run, project, queue }: RunState['start']): Promise<Ticket> {
  return store.takeTurn(`${project} ${queue}`, { run, step: '' });
}

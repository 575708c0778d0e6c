import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Message, PlanItem } from '@writ/engine-api';
import { canonicalJson, type Json, WritError } from '@writ/kernel';
import type { EventOf } from '../journal/events.ts';
import { storeFailedSteps } from '../journal/failures.ts';
import { closeSurfaces, pauseSurfaces } from '../placement/bounds.ts';
import { type Command, close, type Input, record } from '../schedule/commands.ts';
import { failure } from '../schedule/ending.ts';
import { schedule } from '../schedule/schedule.ts';
import { type CompoundNode, isSettled, type Node, toleratedFailures } from '../schedule/state.ts';
import type { Workers } from '../workers/table.ts';
import { createLocks } from './locks.ts';
import { commandsFor, type RunMessage } from './messages.ts';
import { type Run, renderFor } from './run.ts';
import { createTimers } from './timers.ts';
import { type Result, work } from './work.ts';

export interface Driving {
  readonly workers: Workers;
  /** Interrupts the run. */
  readonly signal?: AbortSignal | undefined;
  /** Interrupts it gently: nothing more starts, and what has started may finish. */
  readonly drain?: AbortSignal | undefined;
  /** The longest timer that is sat out. A run with nothing sooner to do is left waiting. Default: any. */
  readonly sitOutMs?: number | undefined;
  /** Default: only if `sitOutMs` sets no limit. */
  readonly sitOutLocks?: boolean | undefined;
  /** Somebody wakes the run when its lock is free, so it is not due merely to look again. */
  readonly wokenForLocks?: boolean | undefined;
  /** The run is only previewed. */
  readonly storesNothing?: boolean;
  expand(node: CompoundNode, steps: Json): Promise<PlanItem[]>;
  inbox(): Promise<readonly Message[]>;
  dealWith(message: number): void;
  /** Has the driver told whenever a worker records something. */
  onRecord(wake: () => void): void;
}

const POLL_MS = 150;
/** How long the driver may keep the event loop to itself. */
const SLICE_MS = 20;

/**
 * Performs the scheduler's commands until the run ends, waits or is interrupted. Each pass answers all news, stores
 * the events in one batch, and only then acts on them. If an append fails, the work is stopped and the error thrown.
 */
export async function drive(run: Run, first: Input, driving: Driving): Promise<void> {
  const { state, parts } = run;
  const { clock } = parts;
  const locks = createLocks(run);
  const flights = new Map<Node, AbortController>();
  const expanding = new Set<Node>();
  const timers = createTimers<Node>(clock);
  let news: (() => Command[])[] = [];
  let effects: Command[] = [];
  let unlocked: Node[] = [];
  let wake = () => {};
  let stopping = false;
  let ending: EventOf<'run.ended'> | undefined;
  const tell = (commands: () => Command[]) => {
    news.push(commands);
    wake();
  };
  const fill = (node: Node, template: Json) => renderFor({ run, node }, template);
  const ask = (input: Input) => schedule(parts.strategies, state, input, fill);

  /** Records what the commands record, and asks the scheduler about each event, until it has no more to say. */
  function carry(commands: Command[]): void {
    const queue = [commands];
    const heard: Input[] = [];
    for (let next = 0; queue.length > 0; ) {
      for (const command of queue.pop() ?? []) {
        if (command.do !== 'record') effects.push(command);
        else if (command.event.type === 'run.ended') ending = command.event;
        else {
          run.record(command.event);
          heard.push(command.event);
        }
      }
      const event = heard[next++];
      if (!event) break;
      const node = event.type === 'step.settled' ? state.nodes.get(event.step) : undefined;
      if (node) timers.clear(node);
      if (node?.children?.lock !== undefined) unlocked.push(node);
      queue.push(ask(event));
    }
  }

  function dispatch(node: Node): void {
    if (isSettled(node) || flights.has(node) || stopping) return;
    if (node.item.kind === 'primitive') timers.clear(node);
    const flight = new AbortController();
    flights.set(node, flight);
    if (node.closing) flight.abort(cancelled());
    work(run, node, flight, { workers: driving.workers, locks }).then((result) =>
      tell(() => {
        flights.delete(node);
        return isSettled(node) ? [] : landed(node, result);
      }),
    );
  }

  function landed(node: Node, { ending, wait }: Result): Command[] {
    // An interrupted step has not ended. It is dispatched again on resume.
    if (ending?.status === 'cancelled' && !node.closing && stopping) return [];
    if (node.children && node.closing) return [];
    if (ending) return node.children ? [close(node.path, ending)] : ask({ type: 'finished', node, ending });
    if (!wait) return [record({ type: 'step.continued', step: node.path })];
    if (node.closing) return ask({ type: 'finished', node, ending: { status: 'cancelled' } });
    const again = () => tell(() => [{ do: 'dispatch', node }]);
    if (wait.reason === 'lock') timers.set(node, 'lock', clock.now() + POLL_MS, again);
    else if (wait.until !== undefined) timers.set(node, 'wait', wait.until, again);
    // The answer may have come while the step was looking again.
    if (wait.digest !== undefined && state.answers.has(wait.digest)) return [{ do: 'dispatch', node }];
    const isSame = node.wait && canonicalJson(node.wait) === canonicalJson(wait);
    return isSame ? [] : [record({ type: 'step.waiting', step: node.path, wait })];
  }

  function perform(command: Command): void {
    if (command.do === 'record' || isSettled(command.node)) return;
    const { node } = command;
    if (command.do === 'dispatch') dispatch(node);
    else if (command.do === 'alarm')
      timers.set(node, 'alarm', command.at, () => tell(() => ask({ type: 'alarm', node: command.node })));
    else if (command.do === 'expand') expand(command);
    else if (!flights.has(node)) dispatch(node);
    else timers.set(node, 'alarm', clock.now() + command.graceMs, () => flights.get(node)?.abort(cancelled()));
  }

  function expand({ node, steps, reason }: Extract<Command, { do: 'expand' }>): void {
    if (expanding.has(node)) return;
    expanding.add(node);
    const decided = reason === undefined ? [] : [record({ type: 'step.decided', step: node.path, reason })];
    driving
      .expand(node, steps)
      .then(
        (children) => [...decided, record({ type: 'step.expanded', step: node.path, children })],
        (error) => [close(node.path, failure(error))],
      )
      .then((commands) => tell(() => (expanding.delete(node) && !node.closing && !isSettled(node) ? commands : [])));
  }

  async function readInbox(): Promise<void> {
    for (const { id, body } of await driving.inbox()) {
      carry(commandsFor(state, body as RunMessage));
      driving.dealWith(id);
    }
  }

  function stop(): void {
    stopping = true;
    for (const flight of flights.values()) flight.abort(cancelled());
    wake();
  }

  /** With nothing in flight: whether a timer or a lock is worth staying for. */
  function sitsOut(): boolean {
    const horizon = clock.now() + (driving.sitOutMs ?? Number.POSITIVE_INFINITY);
    // The step that holds the lock may be the one that waits for a person, who must then be asked.
    const staysForLock =
      (driving.sitOutLocks ?? driving.sitOutMs === undefined) && state.working.values().every(goesOnByItself);
    const isSoon = ({ wait }: Node) =>
      wait?.reason === 'timer' ? (wait.until ?? 0) <= horizon : wait?.reason === 'lock' && staysForLock;
    return timers.next() <= clock.now() || state.working.values().some(isSoon);
  }

  driving.onRecord(() => wake());
  driving.signal?.addEventListener('abort', stop);
  if (driving.signal?.aborted) stop();
  const poller = setInterval(() => wake(), POLL_MS);
  try {
    carry(ask(first));
    // A time limit that passed while nobody was running comes before any answer, and before any work.
    for (const command of effects)
      if (command.do === 'alarm' && command.at <= clock.now()) carry(ask({ type: 'alarm', node: command.node }));
    for (let [polled, yielded] = [0, clock.now()]; state.status === 'running'; ) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      if (driving.drain?.aborted) stopping = true;
      if (clock.now() - polled >= POLL_MS) {
        polled = clock.now();
        await readInbox();
      }
      const heard = news;
      news = [];
      for (const commands of heard) carry(commands());
      while (!ending && expanding.size === 0 && !effects.some((each) => each.do === 'expand')) {
        const commands = ask({ type: 'idle' });
        if (commands.length === 0 && state.working.size > 0) break;
        if (commands.length === 0) throw new WritError('internal', 'the run has nothing to do and has not ended');
        carry(commands);
      }

      if (ending) {
        // A run that reads as ended has all of its result on its branch.
        await closeSurfaces(run, ending);
        const failed = ending.status === 'succeeded' && !driving.storesNothing ? toleratedFailures(state.root) : 0;
        if (failed > 0) await storeFailedSteps(await parts.store(), run.id, failed);
        run.record(ending);
      }

      const [due, left] = [effects, unlocked];
      [effects, unlocked] = [[], []];
      await run.flush();
      for (const node of left) await locks.leave(node);
      for (const command of due) perform(command);
      if (left.length > 0) for (const node of state.working) if (node.wait?.reason === 'lock') dispatch(node);

      if (state.status !== 'running') break;
      if (flights.size === 0 && expanding.size === 0 && news.length === 0 && (stopping || !sitsOut())) {
        await pauseSurfaces(run);
        const wakeAt = timers.next(driving.wokenForLocks ? 'lock' : undefined);
        run.record(
          stopping
            ? { type: 'run.interrupted' }
            : { type: 'run.waiting', wakeAt: Number.isFinite(wakeAt) ? wakeAt : undefined },
        );
        await run.flush();
      } else if (clock.now() - yielded > SLICE_MS) {
        await yieldToEvents();
        yielded = clock.now();
      } else if (news.length === 0) await woken;
    }
  } finally {
    clearInterval(poller);
    timers.clearAll();
    driving.signal?.removeEventListener('abort', stop);
    stop();
    // After a failed append, ownership is kept until nothing of this owner's can still write.
    while (news.length < flights.size) await clock.sleep(10);
  }
}

const goesOnByItself = ({ wait }: Node) => wait?.reason === 'timer' || wait?.reason === 'lock';
const cancelled = () => new WritError('cancelled', 'the step was cancelled');

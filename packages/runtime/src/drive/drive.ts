import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { WritError } from '@writ/kernel';
import type { Run } from '../model/context.ts';
import type { Node } from '../model/state/state.ts';
import type { Input } from '../schedule/commands.ts';
import { type Agenda, createAgenda } from './agenda.ts';
import { type Driving, POLL_MS } from './driving.ts';
import { commandsFor, type RunMessage } from './messages.ts';
import { createPerformer, type Performer } from './performer.ts';
import { createTimers, type Timers } from './timers.ts';

type Driver = { run: Run; driving: Driving; agenda: Agenda; performer: Performer; timers: Timers<Node> };

/** How long the driver may keep the event loop to itself. */
const SLICE_MS = 20;
/** How long output may wait to be stored. */
const LOG_DELAY_MS = 10;

/**
 * Drives a run until it ends, waits or is interrupted. Each pass handles every pending result, stores the events in one
 * batch, and only then acts on them. If an append fails, the work is stopped and the error thrown.
 */
export async function drive(run: Run, first: Input, driving: Driving): Promise<void> {
  const { clock } = run.parts;
  const timers = createTimers<Node>(clock);
  const agenda = createAgenda(run, timers);
  const performer = createPerformer(run, driving, agenda, timers);
  const interrupt = () => {
    performer.stop();
    agenda.wake();
  };

  // A step's end usually follows its action's end and its last output, and then one commit stores them all.
  driving.onRecord(({ type }) => {
    if (type === 'step.log') setTimeout(() => agenda.wake(), LOG_DELAY_MS).unref();
    else if (type === 'action.ended') setImmediate(() => agenda.wake());
    else agenda.wake();
  });
  driving.signal?.addEventListener('abort', interrupt);
  if (driving.signal?.aborted) interrupt();
  const poller = setInterval(() => agenda.wake(), POLL_MS);
  try {
    agenda.apply(agenda.ask(first));
    // A time limit that passed while nobody was running comes before any answer, and before any work.
    for (const command of agenda.commands) {
      if (command.do === 'alarm' && command.at <= clock.now())
        agenda.apply(agenda.ask({ type: 'alarm', node: command.node }));
    }
    await loop({ run, driving, agenda, performer, timers });
  } finally {
    clearInterval(poller);
    timers.clearAll();
    driving.signal?.removeEventListener('abort', interrupt);
    performer.stop();
    // After a failed append, ownership is kept until nothing of this owner's can still write.
    while (agenda.results.length < performer.running.size) await clock.sleep(10);
  }
}

async function loop(driver: Driver): Promise<void> {
  const { run, driving, agenda, performer } = driver;
  const { clock } = run.parts;
  for (let [polled, yielded] = [0, clock.now()]; run.state.status === 'running'; ) {
    const woken = new Promise<void>((resolve) => {
      agenda.wake = resolve;
    });
    if (driving.drain?.aborted) performer.stop({ drain: true });
    if (clock.now() - polled >= POLL_MS) {
      polled = clock.now();
      await readInbox(driver);
    }
    handleResults(driver);
    if (agenda.ending) await stop(driver, agenda.ending);
    await performer.storeAndPerform();
    if (run.state.status !== 'running') return;

    const isIdle = performer.running.size + performer.expanding.size + agenda.results.length === 0;
    if (isIdle && (performer.isStopping() || !shouldKeepWaiting(driver))) {
      await stop(driver, undefined);
      await run.flush();
    } else if (clock.now() - yielded > SLICE_MS) {
      await yieldToEvents();
      yielded = clock.now();
    } else if (agenda.results.length === 0) await woken;
  }
}

async function readInbox({ run, driving, agenda }: Driver): Promise<void> {
  for (const { id, body } of await driving.inbox()) {
    agenda.apply(commandsFor(run.state, body as RunMessage));
    driving.dealWith(id);
  }
}

function handleResults({ run, agenda, performer }: Driver): void {
  for (const result of agenda.results.splice(0)) agenda.apply(result());
  while (!agenda.ending && performer.expanding.size === 0 && !agenda.commands.some((each) => each.do === 'expand')) {
    const commands = agenda.ask({ type: 'idle' });
    if (commands.length === 0 && run.state.working.size > 0) return;
    if (commands.length === 0) throw new WritError('internal', 'the run has nothing to do and has not ended');
    agenda.apply(commands);
  }
}

/** Records that the run has ended, waits or is interrupted. */
async function stop({ run, driving, performer, timers }: Driver, ending: Agenda['ending']): Promise<void> {
  await driving.beforeStop(ending);
  const next = timers.next(driving.wokenForLocks ? 'lock' : undefined);
  const ahead = ending || performer.isStopping() ? undefined : await driving.lookAhead?.();
  const waiting = { type: 'run.waiting', wakeAt: Number.isFinite(next) ? next : undefined, ahead } as const;
  run.record(ending ?? (performer.isStopping() ? { type: 'run.interrupted' } : waiting));
}

/** With no worker running: whether this process should wait for a timer or a lock, or leave the run waiting. */
function shouldKeepWaiting({ run: { state, parts }, driving, timers }: Driver): boolean {
  const horizon = parts.clock.now() + (driving.sitOutMs ?? Number.POSITIVE_INFINITY);
  // The step that holds the lock may be the one that waits for a person, who must then be asked.
  const staysForLock =
    (driving.sitOutLocks ?? driving.sitOutMs === undefined) &&
    state.working.values().every(({ wait }) => wait?.reason === 'timer' || wait?.reason === 'lock');
  const isSoon = ({ wait }: Node) =>
    wait?.reason === 'timer' ? (wait.until ?? 0) <= horizon : wait?.reason === 'lock' && staysForLock;
  return timers.next() <= parts.clock.now() || state.working.values().some(isSoon);
}

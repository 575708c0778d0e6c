import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DefaultLogger, makeTelemetryFilterString, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { toErrorData, WritError } from '@writ/kernel';
import type { Shift } from '@writ/sdk';
import { reserveUnsignalled } from '../postgres/handovers.ts';
import type { Postgres } from '../postgres/store.ts';
import type { Settings } from '../settings.ts';
import { type Signals, taskQueueOf } from './signals.ts';
import { takeTurn } from './turn.ts';
import type { Activities } from './workflow.ts';

const RELAY_MS = 250;

/** Takes turns at runs until the shift's signal is aborted, and then until those turns are over. */
export async function work(postgres: Postgres, signals: Signals, settings: Settings, shift: Shift): Promise<void> {
  installRuntime(shift);
  const connection = await NativeConnection.connect(settings.temporal).catch((cause) => {
    throw new WritError('network', `Temporal cannot be reached at ${settings.temporal.address}`, {
      cause,
      retryable: true,
      hint: 'Check that it is running where TEMPORAL_ADDRESS says.',
    });
  });
  const over = new AbortController();
  const relaying = relay(postgres, signals, shift, over.signal);
  try {
    const worker = await Worker.create({
      connection,
      namespace: settings.namespace,
      taskQueue: taskQueueOf(postgres),
      workflowsPath: join(import.meta.dirname, `workflow${extname(import.meta.filename)}`),
      activities: { turn: (run) => takeTurn(postgres, shift, run) } satisfies Activities,
      maxConcurrentActivityTaskExecutions: shift.slots,
      maxHeartbeatThrottleInterval: '1s',
      // A workflow is cached on one worker, and must not wait long for it if that one has died.
      stickyQueueScheduleToStartTimeout: '2s',
      shutdownGraceTime: shift.drainMs,
    });
    await worker.runUntil(async () => {
      shift.log(`working, with ${shift.slots} ${shift.slots === 1 ? 'slot' : 'slots'}`);
      if (!shift.signal.aborted) await new Promise((resolve) => shift.signal.addEventListener('abort', resolve));
      shift.log('stopping, once the steps in hand have finished');
    });
  } finally {
    over.abort();
    await relaying;
    await connection.close();
  }
}

/** Tells Temporal of the requests that nobody has: a lock came free, or a client could not reach it. */
async function relay({ db }: Postgres, signals: Signals, { log }: Shift, over: AbortSignal): Promise<void> {
  for (let wasFailing = false; !over.aborted; await sleep(RELAY_MS)) {
    try {
      await Promise.all((await reserveUnsignalled(db)).map(signals.send));
      wasFailing = false;
    } catch (error) {
      if (!wasFailing) log(`runs cannot be woken for now: ${toErrorData(error).message}`);
      wasFailing = true;
    }
  }
}

/** Temporal has one runtime a process. Left alone, it traps signals and logs each step of its start. */
function installRuntime({ log }: Shift): void {
  try {
    Runtime.install({
      shutdownSignals: [],
      logger: new DefaultLogger('ERROR', ({ message }) => log(`Temporal: ${message}`)),
      telemetryOptions: {
        logging: { filter: makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' }), forward: {} },
      },
    });
  } catch {
    // The host program, or an earlier worker, has installed one.
  }
}

import { once } from 'node:events';
import { extname, join } from 'node:path';
import { DefaultLogger, makeTelemetryFilterString, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import type { WorkerSetup } from '@writ/sdk';
import type { Postgres } from '../postgres/store.ts';
import type { Settings } from '../settings.ts';
import { createActivities } from './activities.ts';
import { temporalFailure } from './failure.ts';
import { relay } from './relay.ts';
import { type Signals, taskQueueOf } from './signals.ts';

/** Takes assignments until the worker's signal is aborted, and then until those assignments are over. */
export async function work(
  postgres: Postgres,
  signals: Signals,
  settings: Settings,
  setup: WorkerSetup,
): Promise<void> {
  const { slots, signal, log } = setup;
  installRuntime(log);
  const fail = (cause: unknown) => Promise.reject(temporalFailure(settings, cause));
  const connection = await NativeConnection.connect(settings.temporal).catch(fail);
  const over = new AbortController();
  const relaying = relay(postgres.db, signals, log, over.signal);
  try {
    await connection.workflowService.describeNamespace({ namespace: settings.namespace }).catch(fail);
    const worker = await withoutDeprecations(() =>
      Worker.create({
        connection,
        namespace: settings.namespace,
        taskQueue: taskQueueOf(postgres),
        workflowsPath: join(import.meta.dirname, `workflow${extname(import.meta.filename)}`),
        activities: createActivities(postgres, setup),
        maxConcurrentActivityTaskExecutions: slots,
        // By default a heartbeat is held back for 80% of its time limit, and a short pause would then cost a run.
        maxHeartbeatThrottleInterval: Math.ceil(settings.takeoverMs / 5),
        // A history is short to replay, so waiting runs need not fill the memory.
        maxCachedWorkflows: slots + 100,
        // A workflow is cached on one worker, and must not wait long for it if that one has died.
        stickyQueueScheduleToStartTimeout: '2s',
        shutdownGraceTime: setup.drainMs,
      }),
    );
    await worker.runUntil(async () => {
      log(`working, with ${slots} ${slots === 1 ? 'slot' : 'slots'}`);
      if (!signal.aborted) await once(signal, 'abort');
      log('stopping, once the steps in hand have finished');
    });
  } finally {
    over.abort();
    await relaying;
    await connection.close();
  }
}

/** Temporal has one runtime a process. Left alone, it traps signals and logs each step of its start. */
function installRuntime(log: WorkerSetup['log']): void {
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

/** Temporal's bundler reads `fs.F_OK`, of which Node 24 warns, and no operator can act on that. */
async function withoutDeprecations<T>(make: () => Promise<T>): Promise<T> {
  if (process.noDeprecation) return make();
  process.noDeprecation = true;
  return make().finally(() => {
    process.noDeprecation = false;
  });
}

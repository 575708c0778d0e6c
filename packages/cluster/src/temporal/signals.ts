import { Client, Connection } from '@temporalio/client';
import { markSignalled, type Request } from '../postgres/handovers.ts';
import { enrol } from '../postgres/projects.ts';
import type { Postgres } from '../postgres/store.ts';
import type { Settings } from '../settings.ts';
import { temporalFailure } from './failure.ts';
import type { writRun, writSchedules } from './workflow.ts';

/** Each wakes a workflow, or starts it. */
export interface Signals {
  wakeRun(request: Request): Promise<void>;
  wakeSchedules(project: string): Promise<void>;
  close(): Promise<void>;
}

type Workflows = { writRun: typeof writRun; writSchedules: typeof writSchedules };

const DEADLINE_MS = 3000;

/** Named after the store, so that a worker never gets a run of another database. */
export const taskQueueOf = ({ id }: Postgres) => `writ-${id}`;

export function openSignals(postgres: Postgres, settings: Settings): Signals {
  const connection = Connection.lazy(settings.temporal);
  const { workflow } = new Client({ connection, namespace: settings.namespace });
  const taskQueue = taskQueueOf(postgres);
  const wake = <Type extends keyof Workflows>(type: Type, workflowId: string, args: Parameters<Workflows[Type]>) =>
    connection
      .withDeadline(Date.now() + DEADLINE_MS, () =>
        workflow.signalWithStart(type as string, { workflowId, taskQueue, args, signal: 'wake' }),
      )
      .catch((cause) => Promise.reject(temporalFailure(settings, cause)));
  return {
    async wakeRun(request) {
      await wake('writRun', `writ-${request.run}`, [request.run, settings.takeoverMs]);
      await markSignalled(postgres.db, request);
    },
    async wakeSchedules(project) {
      const id = await enrol(postgres, project);
      await wake('writSchedules', `writ-schedules-${id}`, [id]);
    },
    close: () => connection.close(),
  };
}

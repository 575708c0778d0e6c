import { Client, Connection } from '@temporalio/client';
import { markSignalled, type Request } from '../postgres/handovers.ts';
import type { Postgres } from '../postgres/store.ts';
import type { Settings } from '../settings.ts';
import type { writRun } from './workflow.ts';

export interface Signals {
  /** Wakes the run's workflow, or starts one. */
  send(request: Request): Promise<void>;
  close(): Promise<void>;
}

const DEADLINE_MS = 3000;

/** Named after the store, so that a worker never gets a run of another database. */
export const taskQueueOf = ({ id }: Postgres) => `writ-${id}`;

export function openSignals(postgres: Postgres, { temporal, namespace, takeoverMs }: Settings): Signals {
  const connection = Connection.lazy(temporal);
  const client = new Client({ connection, namespace });
  return {
    async send(request) {
      await connection.withDeadline(Date.now() + DEADLINE_MS, () =>
        client.workflow.signalWithStart<typeof writRun>('writRun', {
          workflowId: `writ-${request.run}`,
          taskQueue: taskQueueOf(postgres),
          args: [{ run: request.run, takeoverMs }],
          signal: 'wake',
        }),
      );
      await markSignalled(postgres.db, request);
    },
    close: () => connection.close(),
  };
}

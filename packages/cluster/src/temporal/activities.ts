import { ApplicationFailure, Context } from '@temporalio/activity';
import { toErrorData } from '@writ/kernel';
import type { WorkerSetup } from '@writ/sdk';
import { runAssignment } from '../assignment.ts';
import { pathOf } from '../postgres/projects.ts';
import type { Postgres } from '../postgres/store.ts';
import type { Activities } from './workflow.ts';

/** If an assignment throws, or its worker falls silent, Temporal gives the run to a worker again. */
export function createActivities(postgres: Postgres, setup: WorkerSetup): Activities {
  return {
    async turn(run) {
      const { info, heartbeat, cancellationSignal: signal } = Context.current();
      // The count of attempts starts again with each assignment, and their times do not.
      const { currentAttemptScheduledTimestampMs: attempt, heartbeatTimeoutMs: takeoverMs = 0 } = info;
      const heart = setInterval(() => heartbeat(), takeoverMs / 5);
      try {
        return await runAssignment(postgres, setup, { run, attempt, takeoverMs, signal });
      } catch (error) {
        setup.log(`run ${run} is left to another attempt: ${toErrorData(error).message}`);
        // A worker that stops is no fault of the run's, so the next one need not back off.
        throw withoutDetails(error, setup.signal.aborted ? '500ms' : undefined);
      } finally {
        clearInterval(heart);
      }
    },

    async tick(project, since, until) {
      try {
        const path = await pathOf(postgres, project);
        return path === undefined ? null : await setup.tick(path, since, until);
      } catch (error) {
        throw withoutDetails(error);
      }
    },
  };
}

/** Temporal stores a failure, and an error's message may quote a run or its project. */
function withoutDetails(error: unknown, nextRetryDelay?: '500ms'): ApplicationFailure {
  return ApplicationFailure.create({ type: toErrorData(error).code, message: "see the worker's log", nextRetryDelay });
}

import { defineOperation } from '@writ/engine-api';
import { parseDuration, WritError } from '@writ/kernel';
import * as z from 'zod';
import { resourceOf, targetParams, viaApi } from '../objects/target.ts';
import { readWorkload, type Workload } from '../objects/workload.ts';
import { duration } from './shapes.ts';

const progress = () =>
  z.object({
    done: z.boolean(),
    failed: z.boolean().describe('It has passed its progress deadline, or will not go on by itself'),
    message: z.string(),
    desired: z.int(),
    updated: z.int(),
    available: z.int(),
  });

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 2000;
/**
 * How long a failure must stand. After a rollback, the controller reports the new generation with the failure of the
 * one before, until it has moved a pod.
 */
const STALE_FAILURE_MS = 2000;

export const rolloutStatus = defineOperation({
  name: 'rollout status',
  summary: "Wait for a workload's rollout, and fail if it does not finish",
  params: () =>
    z.strictObject({
      ...targetParams(),
      within: duration.default('10m').describe('How long to wait'),
      wait: z.boolean().default(true).describe('With false, report the present state and never fail on it'),
    }),
  positionals: ['kind', 'name'],
  output: progress,
  effect: 'read',
  ...viaApi,
  resource: (params) => resourceOf(params),
  reach: (params) => ({
    actions: [
      { operation: 'rollout status', effect: 'read', resource: resourceOf(params), waits: params.wait !== false },
    ],
  }),
  async perform(params, { call, sleep }) {
    let left = parseDuration(params.within) ?? 0;
    let doubt = STALE_FAILURE_MS;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      const { workload, label } = await readWorkload(call, params);
      const output = progressOf(workload);
      if (output.done || !params.wait) return output;
      if (output.failed && (doubt <= 0 || left <= 0))
        throw new WritError('unprocessable', `the rollout of ${label} failed: ${output.message}`, { output });
      if (left <= 0) {
        throw new WritError(
          'timeout',
          `the rollout of ${label} did not finish within ${params.within}: ${output.message}`,
          { output },
        );
      }
      await sleep(Math.min(pause, left));
      left -= pause;
      if (output.failed) doubt -= pause;
    }
  },
});

type Status = Partial<Record<Count, number>> & { conditions?: { type: string; reason?: string; message?: string }[] };
type Count =
  | 'observedGeneration'
  | 'replicas'
  | `${'updated' | 'available' | 'ready'}Replicas`
  | `${'desired' | 'updated'}NumberScheduled`
  | 'numberAvailable';

function progressOf(workload: Workload): z.infer<ReturnType<typeof progress>> {
  const status = (workload.status ?? {}) as Status;
  const { desired = 0, updated = 0, available = 0, toUpdate = desired, old = 0 } = countsOf(workload, status);
  const counts = { desired, updated, available };
  const waiting = (message: string, failed = false) => ({ done: false, failed, message, ...counts });
  // Until then the status, and any failure in it, belongs to the rollout before.
  if ((status.observedGeneration ?? 0) < (workload.metadata.generation ?? 0)) {
    return waiting('the controller has not seen the change yet');
  }
  const stalled = status.conditions?.find(({ reason }) => reason === 'ProgressDeadlineExceeded');
  if (stalled) return waiting(stalled.message ?? 'it passed its progress deadline', true);
  if (updated < toUpdate && workload.spec.updateStrategy?.type === 'OnDelete') {
    return waiting('its update strategy is OnDelete, so no pod is replaced until you delete it', true);
  }
  if (updated < toUpdate) return waiting(`${updated} of ${toUpdate} pods are updated`);
  if (old > 0) return waiting(`old pods are still running: ${old}`);
  if (available < desired) return waiting(`${available} of ${desired} pods are available`);
  return { done: true, failed: false, message: 'rolled out', ...counts };
}

function countsOf({ kind, spec }: Workload, status: Status): Partial<Record<string, number>> {
  const { replicas: desired = 1, updateStrategy } = spec;
  const { updatedReplicas: updated = 0, replicas = 0 } = status;
  switch (kind) {
    case 'Deployment':
      return { desired, updated, available: status.availableReplicas, old: replicas - updated };
    case 'StatefulSet':
      return {
        desired,
        updated,
        available: status.readyReplicas,
        toUpdate: desired - (updateStrategy?.rollingUpdate?.partition ?? 0),
      };
    case 'DaemonSet':
      return {
        desired: status.desiredNumberScheduled,
        updated: status.updatedNumberScheduled,
        available: status.numberAvailable,
      };
  }
}

import { newId, WritError } from '@writ/kernel';
import type { RunView } from '@writ/runtime';
import { refuseIfPruned } from '@writ/runtime/internal';
import type { Mend } from '../api/cluster.ts';
import { failure } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { DriveOptions, RequestOf } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { refuseSharedTrees } from '../runs/continuations.ts';
import { findRun } from '../runs/lookup.ts';
import { hasCapabilityChanged } from '../runs/reload.ts';
import { callerName, refuseAgent } from '../runs/session.ts';
import { readBudget } from './budget.ts';
import { follow } from './follow.ts';

export async function resume(
  assembly: Assembly,
  request: RequestOf<'resume'>,
  options?: DriveOptions,
): Promise<Envelope<RunView>> {
  const mend = mendOf(assembly, request);
  const reply = await follow(assembly, options, async () => {
    const run = await findRun(assembly, request.run);
    await refuseIfPruned(await assembly.store(), run.id);
    if (run.status === 'cancelled')
      throw new WritError('invalid', `run ${run.id} was cancelled, and cannot be resumed`);
    if (run.actor !== 'agent') refuseAgent(request, "resume a person's run");
    await refuseSharedTrees(await assembly.store(), run);
    if (request.budget) refuseAgent(request, 'raise a budget');
    const budget = request.budget && readBudget(request.budget);
    const resumed = await (await dispatcherOf(assembly)).resume(run, request, { budget, mend }, options);
    if (resumed) return resumed;
    throw new WritError('conflict', `run ${run.id} is live in another process`, {
      hint: `Follow it with: writ logs ${run.id} -f`,
    });
  });
  if (mend?.reload) return reply;
  const { data, error } = reply;
  if (data)
    return (await hasCapabilityChanged(assembly, data.id))
      ? { ...reply, data: { ...data, capabilityChanged: true } }
      : reply;
  if (error?.code !== 'needs_confirmation') return reply;
  const { id } = await findRun(assembly, request.run);
  if (!(await hasCapabilityChanged(assembly, id))) return reply;
  const hint = `${error.hint}\nThe capability has changed since the run began. To go on with it as it is now, add --reload.`;
  return failure(WritError.from({ ...error, hint }));
}

function mendOf(assembly: Assembly, request: RequestOf<'resume'>): Mend | undefined {
  const { text, from, failed } = request;
  const reload = request.reload || text !== undefined;
  if (!reload && !failed && from === undefined) return undefined;
  return { id: newId(), by: callerName(assembly, request), reload, text, from, failed };
}

import { newId, WritError } from '@writ/kernel';
import type { RunView } from '@writ/runtime';
import { refuseIfPruned } from '@writ/runtime';
import type { Mend } from '../api/cluster.ts';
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
  const { data } = reply;
  if (!data || mend?.reload || !(await hasCapabilityChanged(assembly, data.id))) return reply;
  return { ...reply, data: { ...data, capabilityChanged: true } };
}

function mendOf(assembly: Assembly, request: RequestOf<'resume'>): Mend | undefined {
  const { text, from, failed } = request;
  const reload = request.reload || text !== undefined;
  if (!reload && !failed && from === undefined) return undefined;
  return { id: newId(), by: callerName(assembly, request), reload, text, from, failed };
}

import { newId, WritError } from '@writ/kernel';
import { readShown, shownPath } from '@writ/runtime';
import { answersOf, numberedPath, refuseIfPruned } from '@writ/runtime/internal';
import type { DriveOptions, RequestOf } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { refuseSharedTrees } from '../runs/continuations.ts';
import { findRun, names } from '../runs/lookup.ts';
import { callerName, refuseAgent } from '../runs/session.ts';
import { follow } from './follow.ts';

/** Gives a step that was settled as done the output that it lacks, and goes on. Undefined if that is not what is asked. */
export async function supplyOutput(assembly: Assembly, request: RequestOf<'resolve'>, options?: DriveOptions) {
  const { as, output } = request;
  // Whatever keeps the run from being read is reported by the ordinary answer.
  const found = as === 'done' && output !== undefined && (await lacking(assembly, request).catch(() => undefined));
  if (!found) return undefined;
  const { run, step } = found;
  return follow(assembly, options, async () => {
    refuseAgent(request, 'resolve');
    await refuseIfPruned(await assembly.store(), run.id);
    await refuseSharedTrees(await assembly.store(), run);
    const mend = { id: newId(), by: callerName(assembly, request), reload: false, supply: { step, output } };
    const resumed = await (await dispatcherOf(assembly)).resume(run, request, { mend }, options);
    if (resumed) return resumed;
    throw new WritError('conflict', `run ${run.id} is live`, { hint: 'Give the output once it has stopped.' });
  });
}

async function lacking(assembly: Assembly, { run: ref, step: given, digest }: RequestOf<'resolve'>) {
  const run = await findRun(assembly, ref);
  if (run.status === 'succeeded' || run.status === 'cancelled') return undefined;
  const state = await readShown(await assembly.store(), run.id);
  const step = numberedPath(state, given);
  if (state.working.values().some(({ path, wait }) => wait?.reason === 'in_doubt' && names(step, shownPath(path))))
    return undefined;
  const all = answersOf(state).filter((each) => each.lacksOutput && (digest ?? each.digest) === each.digest);
  const named = all.filter((each) => names(step, each.step));
  const answer = named.length === 1 ? named[0] : named.find((each) => each.step === step);
  return answer && { run, step: answer.step };
}

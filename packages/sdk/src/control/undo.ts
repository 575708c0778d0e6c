import { newId } from '@writ/kernel';
import type { NewRun } from '@writ/runtime';
import { readShown } from '@writ/runtime';
import { planUndo, previewUndo, refuseIfPruned } from '@writ/runtime/internal';
import { answer } from '../api/envelope.ts';
import type { RequestOf } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { refuseSharedTrees } from '../runs/continuations.ts';
import { findRun } from '../runs/lookup.ts';
import { requireProjectOf } from '../runs/moved.ts';
import { callerName, refuseAgent, sessionOptions, whoSaysYes } from '../runs/session.ts';
import { supervisedRuns } from '../runs/supervised.ts';
import { follow } from './follow.ts';

export function undoCalls(assembly: Assembly): Pick<Writ, 'undo' | 'planUndo'> {
  return {
    undo: (request, options) =>
      follow(assembly, options, async () => {
        const { project, run } = await prepare(assembly, request);
        const id = newId();
        const yesBy = whoSaysYes(assembly, request);
        if (assembly.served) await supervisedRuns(await assembly.store(), assembly.served).put(id, { yesBy });
        return (await dispatcherOf(assembly)).start(project, { ...run, id }, request, options);
      }),

    planUndo: (request, options) =>
      answer(async () => {
        const { project, run } = await prepare(assembly, request);
        return previewUndo(project.parts, run, sessionOptions(assembly, project, request, options));
      }),
  };
}

async function prepare(assembly: Assembly, request: RequestOf<'planUndo'>) {
  const named = await findRun(assembly, request.run);
  await refuseIfPruned(await assembly.store(), named.id);
  // After an undo, `last` still means the run that was undone.
  const again = request.run === 'last' && (await readShown(await assembly.store(), named.id)).plan.undoes;
  const undone = again ? await findRun(assembly, again) : named;
  if (undone.actor !== 'agent') refuseAgent(request, "undo a person's run");
  requireProjectOf(undone);
  await refuseSharedTrees(await assembly.store(), undone);
  const project = await assembly.project(undone.project);
  const run: NewRun = {
    plan: await planUndo(await assembly.store(), undone.id),
    charter: project.charter,
    inputs: {},
    cwd: project.charter.project,
    actor: request.actor ?? 'person',
    by: callerName(assembly, request),
  };
  return { project, run };
}

import type { RunSummary } from '@writ/engine-api';
import { isObject, newId, WritError } from '@writ/kernel';
import { readShown, shownPath } from '@writ/runtime';
import { continuationOf, listeningStep, refuseIfPruned, stepToContinue } from '@writ/runtime/internal';
import { failure } from '../api/envelope.ts';
import type { DriveOptions, RequestOf } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { follow } from '../control/follow.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { descentOf, familyOf, noteContinuation } from '../runs/continuations.ts';
import { findRun, names } from '../runs/lookup.ts';
import { requireProjectOf } from '../runs/moved.ts';
import { callerName, refuseAgent, whoSaysYes } from '../runs/session.ts';
import { supervisedRuns } from '../runs/supervised.ts';

type Request = RequestOf<'continue'>;

export function continueCall(assembly: Assembly): Writ['continue'] {
  return async (request, options) => {
    try {
      if (!request.prompt.trim())
        throw new WritError('invalid', 'the prompt is empty', { hint: 'Say what to do next.' });
      const run = await findRun(assembly, request.run);
      await refuseIfPruned(await assembly.store(), run.id);
      if (run.actor !== 'agent') refuseAgent(request, "continue a person's run");
      const live = (await familyOf(await assembly.store(), run.id)).find(({ endedAt }) => endedAt === undefined);
      if (!live) return follow(assembly, options, () => startNext(assembly, run, request, options));
      return await queueTurn(
        assembly,
        live,
        { ...request, step: live.id === run.id ? request.step : undefined },
        options,
      );
    } catch (error) {
      return failure(error);
    }
  };
}

async function startNext(assembly: Assembly, run: RunSummary, request: Request, options: DriveOptions | undefined) {
  const store = await assembly.store();
  requireProjectOf(run);
  const project = await assembly.project(run.project);
  const named = await readShown(store, run.id);
  const chosen = stepToContinue(named, matcher(request));
  const descent = (await descentOf(store, run.id)) ?? { trees: run.id, step: shownPath(chosen.path) };
  // The files hold the work of every later run, so the conversation is the latest too.
  let [state, node] = [named, chosen];
  for (const { id, step, startedAt } of await familyOf(store, run.id)) {
    if (step !== descent.step || startedAt <= run.startedAt) continue;
    const later = await readShown(store, id);
    if (later.nodes.values().some(({ notes }) => notes?.has('conversation')))
      [state, node] = [later, stepToContinue(later, undefined)];
  }

  const id = newId();
  const yesBy = whoSaysYes(assembly, request);
  // Steps that an agent wrote are judged as an agent's, whoever goes on with them.
  const actor = run.actor === 'agent' ? run.actor : (request.actor ?? 'person');
  const next = {
    ...continuationOf(state, node, { ...request, charter: project.charter }),
    id,
    groups: request.groups,
    inputs: {},
    actor,
    by: callerName(assembly, request),
  };
  await noteContinuation(store, id, descent);
  if (assembly.served) await supervisedRuns(store, assembly.served).put(id, { yesBy });
  const dispatcher = await dispatcherOf(assembly);
  return dispatcher.start(project, { ...next, charter: project.charter, cwd: state.start.cwd }, request, options);
}

async function queueTurn(assembly: Assembly, run: RunSummary, request: Request, options: DriveOptions | undefined) {
  // Whoever approved the step saw only its first prompt.
  refuseAgent(request, 'add a turn to a run that has not ended');
  const store = await assembly.store();
  const node = listeningStep(await readShown(store, run.id), matcher(request));
  const tooLate = new WritError(
    'conflict',
    `run ${run.id} is ${run.status}, and no agent of it can take another turn`,
    {
      hint: `Continue it once it has ended. To end it at an approval: writ reject ${run.id}`,
    },
  );
  if (!node) throw tooLate;
  if (request.agent !== undefined) {
    throw new WritError('invalid', `run ${run.id} has not ended, so its agent cannot be changed`, {
      hint: `Leave out --agent, or first: writ cancel ${run.id}`,
    });
  }
  const prompt = { id: newId(), text: request.prompt, by: callerName(assembly, request) };
  const messages = [{ kind: 'prompt', step: node.path, prompt }] as const;
  const reply = await follow(assembly, options, async () =>
    (await dispatcherOf(assembly)).deliver(run, messages, request, options),
  );
  if (!reply.data || (await store.inbox(run.id)).length > 0) return reply;
  const notes = (await readShown(store, run.id)).nodes.get(node.path)?.notes ?? [];
  if (![...notes].some(([, value]) => isObject(value) && value.id === prompt.id)) throw tooLate;
  return reply;
}

const matcher = ({ step }: Request) => (step === undefined ? undefined : (path: string) => names(step, path));

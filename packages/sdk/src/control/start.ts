import { parseInputsFile, resolveInputs } from '@writ/doctrine';
import { digest, newId, WritError } from '@writ/kernel';
import { type NewRun, type Parts, planRun, simulateRun } from '@writ/runtime';
import { answer, failure, refusal, success } from '../api/envelope.ts';
import type { Caller, DriveOptions, PlanRequest, RunRequest } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import { type Assembly, projectOf } from '../assembly/assembly.ts';
import { compileOnCommit } from '../catalogue/commit.ts';
import { refuseMisspelledRules } from '../catalogue/rules.ts';
import { compileTarget } from '../catalogue/sources.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { callerName, overrideOf, sessionOptions, whoSaysYes } from '../runs/session.ts';
import { supervisedRuns } from '../runs/supervised.ts';
import { withCommit } from './commit.ts';
import { follow } from './follow.ts';
import { type Once, startedUnder, startOnce } from './once.ts';

export function startCalls(assembly: Assembly): Pick<Writ, 'plan' | 'simulate' | 'run'> {
  return {
    async plan(request, options) {
      try {
        const view = await withCommit(assembly, request, options?.signal, async (checkedOut) =>
          planOf(
            assembly,
            await prepare(assembly, request, checkedOut, { errorsOnly: false }),
            request,
            options?.signal,
          ),
        );
        options?.signal?.throwIfAborted();
        return view.error ? refusal(view.error, view) : success(view);
      } catch (error) {
        return options?.signal?.aborted
          ? refusal({ code: 'interrupted', message: 'planning was interrupted' })
          : failure(error);
      }
    },

    simulate: (request, standIn) =>
      answer(async () => {
        if (request.repo) throw new WritError('invalid', 'a simulation fetches nothing, so it takes no "repo"');
        const { project, run } = await prepare(assembly, { by: 'test', ...request });
        // Here `yes` is a person's answer, whoever the run is for.
        const yesBy = request.yes ? 'test' : undefined;
        const approving = request.approvedBy?.map((by) => ({ by }));
        const at = request.at === undefined ? undefined : Date.parse(request.at);
        return simulateRun(project.parts, run, {
          ...sessionOptions(assembly, project, {}),
          yesBy,
          approving,
          at,
          standIn,
        });
      }),

    // A project's declarations narrow its type, and what runs is the same.
    run: ((request: RunRequest, options?: DriveOptions) =>
      follow(assembly, options, async () => {
        const once = await onceOf(assembly, request);
        const earlier = once && (await startedUnder(await assembly.store(), once));
        return earlier ? { id: earlier, stopped: Promise.resolve() } : begin(assembly, request, options, { once });
      })) as Writ['run'],
  };
}

/** Starts a run: at most one for `once`, and behind the others in `queue`. */
export async function begin(
  assembly: Assembly,
  request: RunRequest,
  options: DriveOptions | undefined,
  { once, queue, follows }: { readonly once?: Once } & Pick<NewRun, 'queue' | 'follows'>,
): ReturnType<typeof startOnce> {
  const yesBy = whoSaysYes(assembly, request);
  const { project, run } = await withCommit(assembly, request, options?.signal, async (checkedOut) => {
    const prepared = await prepare(assembly, request, checkedOut);
    if (request.digest === undefined) return prepared;
    const { digest: now } = await planOf(assembly, prepared, {}, options?.signal);
    if (now === request.digest) return prepared;
    throw new WritError('conflict', 'the capability, the charter, the inputs or a write has changed since that plan', {
      hint: 'Make the plan again, read it, and pass its digest.',
    });
  });
  const store = await assembly.store();
  const start = async (id: string) => {
    if (assembly.served) await supervisedRuns(store, assembly.served).put(id, { yesBy, queue });
    return (await dispatcherOf(assembly)).start(project, { ...run, id, queue, follows }, request, options);
  };
  return once ? startOnce(store, once, start) : start(newId());
}

async function planOf(
  assembly: Assembly,
  { project, run, warnings, checkedOut }: Awaited<ReturnType<typeof prepare>>,
  caller: Caller & Pick<PlanRequest, 'trial'>,
  signal: AbortSignal | undefined,
) {
  const planned = await planRun(
    { ...project.parts, checkedOut, throwaway: caller.trial ? 'trial' : 'plan' },
    run,
    sessionOptions(assembly, project, caller, { signal }),
  );
  return { ...planned, warnings: [...warnings, ...planned.warnings] };
}

/** Each caller has keys of their own. */
async function onceOf(assembly: Assembly, { idempotencyKey, ...request }: RunRequest): Promise<Once | undefined> {
  if (idempotencyKey === undefined) return undefined;
  return {
    project: projectOf(assembly),
    key: JSON.stringify([callerName(assembly, request), idempotencyKey]),
    asked: digest(JSON.parse(JSON.stringify(request))),
  };
}

async function prepare(
  assembly: Assembly,
  request: PlanRequest & Pick<RunRequest, 'reported'>,
  checkedOut?: Parts['checkedOut'],
  checks = { errorsOnly: true },
) {
  const { cwd, served } = assembly;
  const { actor = 'person', inputsText, workload, reported, strategy, hostModel, hostProvider } = request;
  const project = await assembly.project();
  await refuseMisspelledRules(project);
  const reader = { cwd, actor, served };
  const { plan, warnings } = await (checkedOut
    ? compileOnCommit(project, reader, request, checkedOut)
    : compileTarget(project, reader, request, checks));
  const inputsFile = inputsText === undefined ? request.inputsFile : { text: inputsText, file: 'inputs' };
  const fromFile = inputsFile && parseInputsFile(inputsFile.text, { file: inputsFile.file, declared: plan.inputs });
  const inputs = resolveInputs(plan.inputs, { ...fromFile, ...request.inputs });
  const source = 'capability' in request && !checkedOut ? request.capability : null;
  const repo = checkedOut && { url: checkedOut.url, commit: checkedOut.commit };
  const who = {
    actor,
    by: callerName(assembly, request),
    groups: request.groups,
    override: overrideOf(assembly, request),
  };
  const host = { strategy, hostModel, hostProvider };
  const run: NewRun = { plan, source, charter: project.charter, inputs, host, cwd, repo, workload, reported, ...who };
  return { project, run, warnings, checkedOut };
}

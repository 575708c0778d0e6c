import { parseInputsFile, resolveInputs } from '@writ/doctrine';
import { type NewRun, planRun, startRun } from '@writ/runtime';
import type { PlanRequest, Writ } from '../api.ts';
import type { Assembly } from '../assembly.ts';
import { compileTarget } from '../catalogue/sources.ts';
import { failure, refusal, success } from '../envelope.ts';
import { callerName, follow, sessionOptions } from './driving.ts';

export function startCalls(assembly: Assembly): Pick<Writ, 'plan' | 'run'> {
  return {
    async plan(request, options) {
      try {
        const { project, run, warnings } = await prepare(assembly, request);
        const planned = await planRun(project.parts, run, sessionOptions(assembly, project, request, options));
        options?.signal?.throwIfAborted();
        const view = { ...planned, warnings: [...warnings, ...planned.warnings] };
        return view.error ? refusal(view.error, view) : success(view);
      } catch (error) {
        return options?.signal?.aborted
          ? refusal({ code: 'interrupted', message: 'planning was interrupted' })
          : failure(error);
      }
    },

    run: (request, options) =>
      follow(assembly, options, async () => {
        const { project, run } = await prepare(assembly, request);
        return startRun(project.parts, run, sessionOptions(assembly, project, request, options));
      }),
  };
}

async function prepare(assembly: Assembly, request: PlanRequest) {
  const { cwd } = assembly;
  const { actor = 'person', inputsFile } = request;
  const project = await assembly.project();
  const { plan, warnings } = await compileTarget(project, { cwd, actor }, request);
  const fromFile = inputsFile && parseInputsFile(inputsFile.text, { file: inputsFile.file, declared: plan.inputs });
  const inputs = resolveInputs(plan.inputs, { ...fromFile, ...request.inputs });
  const run: NewRun = { plan, charter: project.charter, inputs, cwd, actor, by: callerName(assembly, request) };
  return { project, run, warnings };
}

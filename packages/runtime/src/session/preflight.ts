import type { OperationWork, PlanItem } from '@writ/engine-api';
import { TRANSPORTS } from '@writ/engine-api/internal';
import { type ErrorData, toErrorData, WritError } from '@writ/kernel';
import { completeAhead, knownValue, paramsFrom, requestAhead } from '../classify/ahead.ts';
import { classify, type Judgement } from '../classify/classify.ts';
import { knownOf, unknownIn } from '../classify/unknown.ts';
import { denial } from '../classify/verdict.ts';
import { describeAction, type Judged } from '../model/action.ts';
import { type Run, secretsFor } from '../model/context.ts';
import { itemsOf } from '../model/plan.ts';
import { hasLanes, topologyOf } from '../model/topology.ts';
import { recordOf } from '../operations/resolve.ts';
import { workspaceOf } from '../placement/workspace.ts';
import { type Found, operationOf } from '../registry/operations.ts';
import { commandsBehind } from '../workers/gates/compile.ts';
import { kindOf } from '../workers/table.ts';
import { type Certain, certainSteps } from './certain.ts';
import { loginsAhead } from './logins-ahead.ts';

type Denied = Judged & { readonly step: string };

export interface Refusal {
  readonly error: ErrorData;
  readonly denials: readonly Denied[];
}

/**
 * Why a run must not begin: a step that is certain to run is denied, or lacks its program, its login or a commit to
 * branch from. An `offline` run has no repository to ask about.
 */
export async function preflight(run: Run, { offline = false } = {}): Promise<Refusal | undefined> {
  const { plan, start } = run.state;
  const errors: ErrorData[] = [];
  const denials: Denied[] = [];
  const refused = new Set<PlanItem>();
  const installed = new Set<string>();
  const logins = loginsAhead(run);
  let asksRepository = !offline && hasLanes(topologyOf(plan));

  async function checkOperation(step: Certain, work: OperationWork): Promise<Judgement | undefined> {
    const { path, names } = step;
    secretsFor(run, work.params);
    const found = await operationOf(run, work);
    const asked = requestAhead(found, paramsFrom(work, names), start.actor, run.charter.project);
    const unknown = unknownIn(asked.params);
    // All is known and something is invalid, which the step will tell.
    if (asked.partial && unknown.length === 0) return undefined;
    const request = await completeAhead(run.classifier, { ...asked, program: programOf(found, work, names) });
    const verdict = await classify(run.classifier, request);
    if (verdict.decision === 'deny') {
      denials.push({ step: path, record: recordOf(request, verdict), verdict });
      throw denial(describeAction(verdict), verdict);
    }
    if (!request.provider.connectBy?.some((name) => unknown.includes(name)))
      await run.credentials.connect(request.provider, knownOf(request.params));
    if (TRANSPORTS[found.operation.transport].local) await logins.ofRepo(step);
    await logins.ofOperation(step, request, verdict);
    return verdict;
  }

  async function check(step: Certain): Promise<void> {
    const { item, names } = step;
    // Set-up may install a gate's program, and a gate that lacks it has a verdict for that.
    for (const command of commandsBehind(plan, item)) await checkOperation(step, command);
    if (item.kind === 'compound' && item.call) secretsFor(run, item.call.with);
    const work = item.kind === 'primitive' ? item.work : undefined;
    await (work &&
      kindOf(work).check?.(work, {
        run,
        names,
        checkOperation: (each) => checkOperation(step, each),
        checkClone: () => logins.ofRepo(step),
        async requireProgram(program) {
          if (!installed.has(program)) installed.add(await requireProgram(run, program));
        },
      }));
    if (asksRepository && !step.isRemote && (item.lane !== undefined || work?.type === 'land')) {
      asksRepository = false;
      await requireRepository(run);
    }
  }

  for (const step of certainSteps(plan, start.inputs)) {
    if (refused.has(step.item)) continue;
    await check(step).catch((thrown) => {
      const error = { ...toErrorData(thrown), position: step.item.position, step: step.path };
      refused.add(step.item);
      if (!errors.some(({ message }) => message === error.message)) errors.push(error);
    });
  }
  const first = errors.find(({ code }) => code === 'denied') ?? errors[0];
  return first && { error: errors.length > 1 ? { ...first, failures: errors } : first, denials };
}

/** A command line's program is often known when its other words are not. */
function programOf({ operation }: Found, { params }: OperationWork, names: Certain['names']): string | undefined {
  const argv = operation.commandLine && params[operation.commandLine.words];
  const program = Array.isArray(argv) ? knownValue(argv[0] ?? null, names) : undefined;
  return typeof program === 'string' ? program : undefined;
}

async function requireProgram({ parts, charter, credentials }: Run, program: string): Promise<string> {
  if (await parts.processes.which(program, { cwd: charter.project, path: credentials.childEnv.PATH ?? '' }))
    return program;
  throw new WritError('program_missing', `${program} is not installed`, {
    hint: `Install ${program}, or add its folder to PATH.`,
  });
}

async function requireRepository(run: Run): Promise<void> {
  // A step in the user's checkout may make the first commit.
  if (itemsOf(run.state.plan).some(({ executionTarget }) => executionTarget === 'repo_root')) return;
  await (await workspaceOf(run, undefined)).requireCommit();
}

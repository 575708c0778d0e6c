import type { OperationWork, PlanItem } from '@writ/engine-api';
import { type ErrorData, toErrorData, WritError } from '@writ/kernel';
import { requireStartable } from '../agents/forecast.ts';
import { itemsOf } from '../compile/plan.ts';
import { type Run, secretsFor } from '../drive/run.ts';
import { commandsBehind } from '../gates/compile.ts';
import type { Event } from '../journal/events.ts';
import { hasLanes, topologyOf } from '../placement/topology.ts';
import { workspaceOf } from '../placement/workspace.ts';
import { recordOf } from './action.ts';
import { completeAhead, knownParams, knownValue, questionAhead } from './ahead.ts';
import { type Certain, certainSteps } from './certain.ts';
import { denial, describeAction, judgeAction } from './judge.ts';
import { loginsAhead } from './logins-ahead.ts';

export interface Refusal {
  readonly error: ErrorData;
  /** The record of each denial. */
  readonly denials: readonly Event[];
}

/**
 * Why a run must not begin: a step that is certain to run is denied, or lacks its program, its login or a commit to
 * branch from. An `offline` run has no repository to ask about.
 */
export async function preflight(run: Run, { offline = false } = {}): Promise<Refusal | undefined> {
  const { plan, start } = run.state;
  const errors: ErrorData[] = [];
  const denials: Event[] = [];
  const refused = new Set<PlanItem>();
  const installed = new Set<string>();
  const logins = loginsAhead(run);
  let asksRepository = !offline && hasLanes(topologyOf(plan));

  async function checkOperation(step: Certain, work: OperationWork): Promise<string | undefined> {
    const { path, names } = step;
    secretsFor(run, work.params);
    const asked = await questionAhead(run, work, knownParams(work, names), start.actor);
    const { provider, awaited } = asked;
    // All is known and something is invalid, which the step will tell.
    if (awaited?.length === 0) return undefined;
    const question = await completeAhead(run, { ...asked, program: programOf(work, names) });
    const judgement = await judgeAction(run, question);
    if (judgement.decision === 'deny') {
      denials.push({ type: 'action.denied', step: path, ...recordOf(question, judgement), reason: judgement.reason });
      throw denial(describeAction(judgement), judgement);
    }
    if (!provider.connectBy?.some((name) => awaited?.includes(name)))
      await run.credentials.connect(provider, question.params);
    if (['file', 'command'].includes(question.operation.transport)) await logins.ofRepo(step);
    await logins.ofOperation(step, question, judgement);
    return judgement.program;
  }

  async function check(step: Certain): Promise<void> {
    const { item, names } = step;
    // Set-up may install a gate's program, and a gate that lacks it has a verdict for that.
    for (const command of commandsBehind(plan, item)) await checkOperation(step, command);
    if (item.kind === 'compound' && item.call) secretsFor(run, item.call.with);
    const work = item.kind === 'primitive' ? item.work : undefined;
    if (work?.type === 'agent') {
      await requireStartable(run, work, knownValue(work.agent, names));
      await logins.ofRepo(step);
    }
    if (work?.type === 'operation') {
      const program = await checkOperation(step, work);
      if (program && !installed.has(program) && isOnPath(program, work))
        installed.add(await requireProgram(run, program));
    }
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
function programOf({ params: { argv } }: OperationWork, names: Certain['names']): string | undefined {
  const program = Array.isArray(argv) ? knownValue(argv[0] ?? null, names) : undefined;
  return typeof program === 'string' ? program : undefined;
}

/** A program given by its path, or with a PATH of its own, may be made by an earlier step. */
function isOnPath(program: string, { params }: OperationWork): boolean {
  return !program.includes('/') && !JSON.stringify(params.env ?? {}).includes('"PATH"');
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

import { evaluate, namesInExpression, namesInTemplate, render } from '@writ/doctrine';
import type { AgentWork, Compound, OperationWork, PlanItem } from '@writ/engine-api';
import { type ErrorData, type Json, type JsonObject, toErrorData, WritError } from '@writ/kernel';
import { requireStartable } from '../agents/forecast.ts';
import { childrenOf, type Plan } from '../compile/plan.ts';
import { type Run, secretsFor } from '../drive/run.ts';
import { commandsBehind } from '../gates/compile.ts';
import type { Event } from '../journal/events.ts';
import { convertParams } from '../providers/params.ts';
import { findOperation } from '../providers/registry.ts';
import { joinPath } from '../schedule/paths.ts';
import { recordOf } from './action.ts';
import { completeAhead } from './complete.ts';
import { denial, describeAction, judgeAction } from './judge.ts';

export interface Refusal {
  readonly error: ErrorData;
  /** The record of a denial. */
  readonly event?: Event;
}

type Certain = {
  readonly item: PlanItem;
  readonly work: OperationWork | AgentWork;
  readonly path: string;
  readonly names: JsonObject;
  /** Set-up may install a gate's program, and a gate that lacks it has a verdict for that. */
  readonly mayBeMissing?: boolean;
};

/** Why a run must not begin: a step that is certain to run is denied, or lacks its program or credential. */
export async function preflight(run: Run): Promise<Refusal[]> {
  const refusals: Refusal[] = [];
  const programs = new Map<string, Promise<string | undefined>>();
  const { plan, start } = run.state;
  for (const { item, work, path, names, mayBeMissing } of certainSteps(plan, plan.root, '', { inputs: start.inputs })) {
    let event: Event | undefined;
    try {
      if (work.type === 'agent') {
        await requireStartable(run, work, knownValue(work.agent, names));
        continue;
      }
      secretsFor(run, work.params);
      const found = await findOperation(run.parts.providers, work.provider, [work.operation]);
      const known = knownParams(work, names);
      const partial = Object.keys(known).length < Object.keys(work.params).length;
      const converted = convertParams(found.operation, known);
      const checked = partial ? converted : found.operation.params.safeParse(converted).data;
      if (!checked) continue;
      const params = await completeAhead(run, found.provider, work, known, checked);
      const { actor } = start;
      const question = { ...found, params, actor, directory: run.charter.project, partial };
      const judgement = await judgeAction(run, { ...question, program: programOf(work, names) });
      if (judgement.decision === 'deny') {
        event = { type: 'action.denied', step: path, ...recordOf(question, judgement), reason: judgement.reason };
        throw denial(describeAction(judgement), judgement);
      }
      // A program given by its path may be made by an earlier step.
      const program =
        judgement.program?.includes('/') || JSON.stringify(work.params.env ?? {}).includes('"PATH"')
          ? undefined
          : judgement.program;
      if (program && !mayBeMissing) {
        const where = { cwd: run.charter.project, path: run.credentials.childEnv.PATH ?? '' };
        if (!programs.has(program)) programs.set(program, run.parts.processes.which(program, where));
        if (!(await programs.get(program)))
          throw new WritError('program_missing', `${program} is not installed`, {
            hint: `Install ${program}, or add its folder to PATH.`,
          });
      }
      const isChosen = (found.provider.connectBy ?? []).every((name) => name in known || !(name in work.params));
      if (isChosen) await run.credentials.connect(found.provider, params);
    } catch (thrown) {
      const error = { ...toErrorData(thrown), position: item.position, step: path };
      if (!refusals.some((other) => other.error.message === error.message)) refusals.push({ error, event });
    }
  }
  return refusals;
}

/** The parameters that follow from the inputs alone. */
function knownParams({ params }: OperationWork, names: JsonObject): JsonObject {
  const entries = Object.entries(params).map(([name, template]) => [name, knownValue(template, names)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject;
}

/** A command line's program is often known when its other words are not. */
function programOf({ params: { argv } }: OperationWork, names: JsonObject): string | undefined {
  const program = Array.isArray(argv) ? knownValue(argv[0] ?? null, names) : undefined;
  return typeof program === 'string' ? program : undefined;
}

function knownValue(template: Json, names: JsonObject): Json | undefined {
  return fromInputs(namesInTemplate(template), names, () => render(template, names));
}

function fromInputs(paths: readonly (readonly string[])[], names: JsonObject, compute: () => Json): Json | undefined {
  try {
    return paths.every(([name = '']) => Object.hasOwn(names, name)) ? compute() : undefined;
  } catch {
    return undefined;
  }
}

function* certainSteps(plan: Plan, item: PlanItem, path: string, names: JsonObject, depth = 0): Generator<Certain> {
  const condition = item.if ?? 'true';
  const holds =
    item.if === undefined || fromInputs(namesInExpression(condition), names, () => evaluate(condition, names));
  if (holds !== true || item.dispatch === 'choreographed' || item.joinAny) return;
  for (const work of commandsBehind(plan, item)) yield { item, work, path, names, mayBeMissing: true };
  if (item.kind === 'primitive') {
    if (item.work.type === 'operation' || item.work.type === 'agent') yield { item, work: item.work, path, names };
    return;
  }
  if (item.finally) yield* certainSteps(plan, item.finally, joinPath(path, ':finally'), names, depth);
  if (!runsAllChildren(item) || (item.call && depth > 8)) return;
  const children = item.wraps ? childrenOf(plan, item).slice(0, 1) : item.children;
  for (const child of children) {
    if (item.each) {
      const items = knownValue(item.each.items, names);
      const first = Array.isArray(items) ? items[0] : undefined;
      if (first !== undefined)
        yield* certainSteps(
          plan,
          child,
          `${path}[0]`,
          { ...names, item: first, [item.each.as]: first, index: 0 },
          depth,
        );
    } else if (item.call) yield* certainSteps(plan, child, path, {}, depth + 1);
    else yield* certainSteps(plan, child, item.wraps ? path : joinPath(path, child.key), names, depth);
  }
}

function runsAllChildren({ strategy, completion, wraps }: Compound): boolean {
  return completion === undefined && (wraps || !strategy.steers || strategy.name === 'loop');
}

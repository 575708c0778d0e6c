import { evaluate, namesInExpression, namesInTemplate, render, resolveInputs } from '@writ/doctrine';
import type { Compound, PlanItem } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import { ifKnown, knownValue } from '../classify/ahead.ts';
import { childrenOf, type Plan } from '../model/plan.ts';
import { joinPath } from '../model/state/paths.ts';

export interface Certain {
  readonly item: PlanItem;
  readonly path: string;
  /** What its templates can read before the run begins. */
  readonly names: JsonObject;
  /** It, or a compound around it, has `repo`. */
  readonly isRemote: boolean;
  /** The address in the nearest such `repo`, if the inputs decide it and the step does not leave for `repo_root`. */
  readonly repo?: string | undefined;
  /** It, or a compound around it, has `continueOnError`. */
  readonly mayFail?: boolean | undefined;
  /** How many calls lead to it. */
  readonly depth: number;
}

const CALL_DEPTH = 8;
/** Each `for` is followed into its first item, and all of them together into this many more. */
const FURTHER_ITEMS = 1000;

/** The steps that run unless an earlier one fails, as far as the inputs tell. */
export function certainSteps(plan: Plan, inputs: JsonObject): Generator<Certain> {
  let further = FURTHER_ITEMS;

  function* from(step: Certain): Generator<Certain> {
    const { item, path, names, depth } = step;
    if (!starts(item, names)) return;
    const here = { ...step, ...remoteOf(step), mayFail: step.mayFail || item.continueOnError };
    yield here;
    if (item.kind === 'primitive') return;
    if (item.finally) yield* from({ ...here, item: item.finally, path: joinPath(path, ':finally') });
    if (!runsAllChildren(item) || (item.call && depth > CALL_DEPTH)) return;
    for (const child of item.wraps ? childrenOf(plan, item).slice(0, 1) : item.children) {
      const below = { ...here, item: child };
      if (item.each) yield* eachItem(below, item.each);
      else if (item.call) yield* from({ ...below, names: namesInCall(plan, item.call, names), depth: depth + 1 });
      else yield* from(item.wraps ? below : { ...below, path: joinPath(path, child.key) });
    }
  }

  function* eachItem(step: Certain, each: NonNullable<Compound['each']>): Generator<Certain> {
    const items = knownValue(each.items, step.names);
    for (const [index, item] of Array.isArray(items) ? items.entries() : []) {
      if (index > 0 && further-- <= 0) return;
      yield* from({ ...step, path: `${step.path}[${index}]`, names: { ...step.names, item, [each.as]: item, index } });
    }
  }

  return from({ item: plan.root, path: '', names: { inputs }, isRemote: false, depth: 0 });
}

function remoteOf({ item, names, isRemote, repo }: Certain): Pick<Certain, 'isRemote' | 'repo'> {
  const url = item.repo ? knownValue(item.repo.url, names) : repo;
  const isUsed = typeof url === 'string' && item.executionTarget !== 'repo_root';
  return { isRemote: isRemote || item.repo !== undefined, repo: isUsed ? url : undefined };
}

function starts({ if: condition, dispatch, joinAny }: PlanItem, names: JsonObject): boolean {
  if (dispatch === 'choreographed' || joinAny) return false;
  return (
    condition === undefined || ifKnown(namesInExpression(condition), names, () => evaluate(condition, names)) === true
  );
}

function runsAllChildren({ strategy, completion, wraps }: Compound): boolean {
  return completion === undefined && (wraps || !strategy.steers || strategy.name === 'loop');
}

/** A called capability's inputs count only if all are known, since `has` would take one to come for absent. */
function namesInCall({ called }: Plan, call: NonNullable<Compound['call']>, names: JsonObject): JsonObject {
  const inputs = ifKnown(namesInTemplate(call.with), names, () =>
    resolveInputs(called[call.capability]?.inputs ?? {}, render(call.with, names) as JsonObject),
  );
  return inputs ? { inputs } : {};
}

import { evaluate, namesInExpression, namesInTemplate, render } from '@writ/doctrine';
import { type Expression, runBranch, type StepStatus, type Template } from '@writ/engine-api';
import { type ErrorData, hasCode, type Json, type JsonObject, quoteValue, WritError } from '@writ/kernel';
import { withinLimits } from '../weight.ts';
import { isKnownLater, knownLater } from './later.ts';
import { locate, locatePrevious, visibleIds } from './locate.ts';
import { type CompoundNode, isCompound, lineage, type Node, type RunState, unstartedStatus } from './state.ts';

/** The step in which an expression is evaluated. `bindings` are extra names, such as `output`. */
export interface Scope {
  readonly state: RunState;
  readonly node: Node;
  readonly bindings?: JsonObject | undefined;
}

export function evaluated(expression: Expression, scope: Scope): Json {
  return withinLimits(evaluate(expression, gather(namesInExpression(expression), scope)));
}

export function rendered(template: Template, scope: Scope): Json {
  return withinLimits(render(template, gather(namesInTemplate(template), scope)));
}

export function isTrue(condition: Expression, scope: Scope): boolean {
  const value = evaluated(condition, scope);
  if (typeof value === 'boolean') return value;
  throw new WritError('expression', `"${condition}" must be true or false, and is ${quoteValue(value)}`);
}

/** For a condition that is checked again and again, where a missing key means not yet. */
export function holds(condition: Expression, scope: Scope): boolean {
  try {
    return isTrue(condition, scope);
  } catch (error) {
    if (hasCode(error, 'missing_key')) return false;
    throw error;
  }
}

type Names = readonly (readonly string[])[];

/** Builds only what is read, so the cost of an expression does not grow with the run. */
function gather(paths: Names, scope: Scope): JsonObject {
  const names: Record<string, Json> = {};
  for (const [name = ''] of paths) {
    if (Object.hasOwn(names, name)) continue;
    const members = paths.filter((path) => path[0] === name);
    const value = bound(name, scope) ?? (Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name]?.(scope, members) : undefined);
    names[name] = value ?? null;
  }
  return names;
}

const BUILT_IN: Readonly<Record<string, (scope: Scope, paths: Names) => Json>> = {
  inputs: ({ state, node }) => {
    for (const each of lineage(node))
      if (each.index >= 0 && each.parent?.children.inputs) return each.parent.children.inputs;
    return state.start.inputs;
  },
  steps: ({ node }, paths) =>
    pick(
      paths,
      () => visibleIds(node),
      (id) => describe(locate(node, id), paths),
    ),
  previous: ({ node }, paths) =>
    pick(
      paths,
      () => visibleIds(node),
      (id) => describe(locatePrevious(node, id), paths),
    ),
  vars: ({ state }, paths) =>
    pick(
      paths,
      () => [...state.vars.keys(), ...state.varsKnownLater],
      (name) => {
        if (state.varsKnownLater.has(name)) throw knownLater();
        return state.vars.get(name);
      },
    ),
  run: ({ state, node }) => ({
    id: state.start.run,
    by: state.start.by ?? null,
    branch: lineage(node).some(({ item }) => item.repo) ? runBranch(state.start.run) : (state.start.branch ?? null),
    startedAt: new Date(state.start.at).toISOString(),
  }),
};

/** A name that this reading, a `for`, a handler or a strategy binds. */
function bound(name: string, { node, bindings }: Scope): Json | undefined {
  if (bindings && Object.hasOwn(bindings, name)) return bindings[name];
  let nearestItem: Json | undefined;
  for (const { bindings, parent, index } of lineage(node)) {
    if (bindings && Object.hasOwn(bindings, name)) return bindings[name];
    if (!parent) break;
    if (index < 0 && name === 'error') return describeError(parent.closing?.error);
    if (index >= 0 && parent.item.call) break;
    if (index < 0 || !parent.children.items) continue;
    if (name === 'index') return index;
    if (name === parent.item.each?.as) return parent.children.items[index];
    nearestItem ??= parent.children.items[index];
  }
  return name === 'item' ? nearestItem : undefined;
}

/** The members that the paths name, or all of them if one path takes the whole map. */
function pick(paths: Names, all: () => string[], member: (name: string) => Json | undefined): JsonObject {
  const names = paths.some((path) => path.length < 2) ? all() : paths.map(([, name = '']) => name);
  return Object.fromEntries(names.map((name) => [name, member(name)]).filter(([, value]) => value !== undefined));
}

function describe(step: Node | StepStatus | undefined, paths: Names): Json {
  if (step === undefined) return null;
  if (typeof step === 'string') return { status: step, output: null, error: null, items: [] };
  if (isKnownLater(step)) throw knownLater();
  const readsItems = isCompound(step) && paths.some(([, , field]) => field === undefined || field === 'items');
  return { ...outcomeOf(step), items: readsItems ? itemsOf(step) : [] };
}

function itemsOf(node: CompoundNode): Json {
  return (node.children.items ?? []).map((item, index) => {
    const turn = node.children.latest[index];
    return { item, ...(turn ? outcomeOf(turn) : { status: unstartedStatus(node), output: null, error: null }) };
  });
}

const outcomeOf = ({ status, output, error }: Node) => ({ status, output, error: describeError(error) });

/** Every field is present, so an expression can test one without `has`. */
function describeError(error: ErrorData | undefined): Json {
  if (!error) return null;
  const { code, message, status = null, step = null, failures = [] } = error;
  return { code, message, status, step, failures: failures.map(describeError) };
}

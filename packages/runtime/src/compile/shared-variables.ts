import { type Capability, isTemplated, type Reference, type Step } from '@writ/doctrine';
import { stepsWithin } from '@writ/doctrine/internal';
import { canonicalJson, type ErrorData, type Json } from '@writ/kernel';
import type { Compilation } from './context.ts';

type Callees = Compilation['callees'];
type Write = { readonly name: string; readonly value: Json; readonly step: Step };
type Access = Write | Reference;

/** The keys of a step that are read once its work is done. */
const READ_AFTERWARDS = new Set(['output', 'outputs', 'expect', 'until']);

/**
 * A run has one `vars`, so an item of a `for` that sets a variable and reads it later may get another item's value.
 * Gives a `shared_variable` warning for the first such read of each variable.
 */
export function sharedVariables(capability: Capability, callees: Callees): ErrorData[] {
  const steps = [...new Set([capability, ...callees.values()])].flatMap(({ body }) => stepsWithin(body));
  const found = new Map<string, ErrorData>();
  for (const loop of steps.filter(runsSideBySide)) {
    const accesses = [...accessesOf(loop, callees, new Set(), handlersPerItem(loop))];
    for (const [name, writes] of Map.groupBy(accesses.filter(isWrite), ({ name }) => name)) {
      const [first] = writes;
      if (!first || writes.every(({ value }) => isSameConstant(value, first.value))) continue;
      const read = accesses
        .slice(accesses.indexOf(first))
        .find((each): each is Reference => !isWrite(each) && (each.path[1] ?? name) === name);
      if (read) found.set(JSON.stringify([name, read.position]), warning(loop, first, read));
    }
  }
  return [...found.values()];
}

function warning(loop: Step, { name, step }: Write, { position }: Reference): ErrorData {
  const { file, line } = loop.position;
  const place = file === position.file ? `on line ${line}` : `at ${file}:${line}`;
  const instead = step.id ? `Read steps.${step.id}.output` : 'Give the "set" step an id, and read steps.ID.output';
  return {
    code: 'shared_variable',
    message: `vars.${name} may hold another item's value: the items of the "for" ${place} run side by side, and each sets it`,
    hint: `${instead}.${name}, which is the item's own. Or give the "for" "concurrency: 1".`,
    position,
  };
}

function runsSideBySide(step: Step): boolean {
  if (step.for === undefined || step.concurrency === 1) return false;
  if (Array.isArray(step.for) && step.for.length < 2) return false;
  // With `steps`, the strategy orders those, and not the items.
  return step.kind === 'steps' || step.strategy?.name !== 'sequential';
}

/** Handlers that do not read the item run once, after all items. */
function handlersPerItem(loop: Step): Step[] {
  const names = new Set(['item', 'index', loop.as]);
  const steps = handlersOf(loop).flatMap(stepsWithin);
  return steps.some(({ references }) => references.some(({ path }) => names.has(path[0]))) ? handlersOf(loop) : [];
}

/** What a step and those that it holds or calls do with `vars`, in the order in which they may do it. */
function* accessesOf(
  step: Step,
  callees: Callees,
  visited: Set<Capability>,
  handlers = handlersOf(step),
): Generator<Access> {
  const reads = step.references.filter(({ path }) => path[0] === 'vars');
  yield* reads.filter(({ key }) => !READ_AFTERWARDS.has(key));
  if (step.kind === 'set') yield* Object.entries(step.values).map(([name, value]) => ({ name, value, step }));
  if (step.kind === 'steps') {
    const inner = step.steps.flatMap((child) => [...accessesOf(child, callees, visited)]);
    const isInOrder = (step.strategy?.name ?? 'sequential') === 'sequential';
    // Under any other strategy, a step may run before one that is written above it.
    yield* isInOrder ? inner : inner.toSorted((a, b) => Number(isWrite(b)) - Number(isWrite(a)));
  }
  const callee = callees.get(step);
  if (callee && !visited.has(callee)) {
    const inner = [...accessesOf(callee.body, callees, visited.add(callee))];
    // Under one lock the calls go one at a time, so each reads what it set.
    yield* callee.lock !== undefined && !isTemplated(callee.lock) ? inner.filter(isWrite) : inner;
  }
  yield* reads.filter(({ key }) => READ_AFTERWARDS.has(key));
  for (const handler of handlers) yield* accessesOf(handler, callees, visited);
}

const handlersOf = (step: Step) => [...(step.onFailure ?? []), ...(step.finally ?? [])];
const isWrite = (access: Access): access is Write => 'value' in access;
const isSameConstant = (a: Json, b: Json) => !isTemplated(a) && canonicalJson(a) === canonicalJson(b);

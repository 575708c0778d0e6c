import type { Compound, PlanItem } from '@writ/engine-api';
import { digest } from '@writ/kernel';
import type { Plan } from '../../model/plan.ts';
import { itemsOf, itemsWithin } from '../../model/plan.ts';

/** Equal for two items that do the same, wherever their text stands. It follows `uses`. */
export function itemDigest(plan: Plan, item: PlanItem): string {
  const called = new Map<string, unknown>();
  const queue = [item];
  for (const each of queue) {
    for (const inner of itemsWithin(each)) {
      const key = inner.kind === 'compound' ? inner.call?.capability : undefined;
      const callee = key === undefined || called.has(key) ? undefined : plan.called[key];
      if (!key || !callee) continue;
      called.set(key, [meaningOf(callee.root), inputsOf(callee.inputs)]);
      queue.push(callee.root);
    }
  }
  return digest([meaningOf(item), ...called.values()]);
}

/** The same for all that decides which children a compound has, and how they are started. */
export function frameDigest(plan: Plan, compound: Compound): string {
  const { children, output, onFailure, finally: last, expect, timeoutMs, ...frame } = meaningOf(compound);
  return digest([frame, compound.call && inputsOf(plan.called[compound.call.capability]?.inputs ?? {})]);
}

export const hasSameSteps = (a: Plan, b: Plan): boolean => itemDigest(a, a.root) === itemDigest(b, b.root);

/** Whether two plans do the same. Comments, prose and layout do not count. Exported only for Writ's own packages. */
export function isSamePlan(a: Plan, b: Plan): boolean {
  const settingsOf = ({ inputs, budget, surfaces }: Plan) =>
    digest([inputsOf(inputs), budget, Object.values(surfaces?.lanes ?? {})]);
  return hasSameSteps(a, b) && settingsOf(a) === settingsOf(b);
}

/** The names of the gates that one plan has and the other lacks or states otherwise. */
export function changedGates(before: Plan, after: Plan): string[] {
  const gatesOf = (plan: Plan) =>
    itemsOf(plan)
      .flatMap((item) => (item.kind === 'primitive' && 'gates' in item.work ? item.work.gates : []))
      .toArray();
  const left = gatesOf(after).map((gate) => digest(gate));
  const lost = gatesOf(before).filter(
    (gate) => !left.includes(digest(gate)) || !left.splice(left.indexOf(digest(gate)), 1),
  );
  return [...new Set(lost.map(({ name }) => name))];
}

function meaningOf({ label, position, ...item }: PlanItem): Record<string, unknown> {
  const expect = item.expect?.map(({ that }) => that);
  if (item.kind === 'primitive') return { ...item, expect };
  const { outputPosition, children, onFailure, finally: last, ...rest } = item;
  const handlers = { onFailure: onFailure && meaningOf(onFailure), finally: last && meaningOf(last) };
  return { ...rest, ...handlers, expect, children: children.map(meaningOf) };
}

const inputsOf = (inputs: Plan['inputs']) =>
  Object.entries(inputs).map(([name, input]) => [name, input.type, input.default]);

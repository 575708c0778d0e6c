import { parseSteps } from '@writ/doctrine';
import type { Compound, PlanItem } from '@writ/engine-api';
import { type Json, WritError } from '@writ/kernel';
import { itemsOf, itemsWithin, type Plan } from '../model/plan.ts';
import { topologyOf } from '../model/topology.ts';
import { keyOf } from './calls.ts';
import { begin, refuseProblems } from './compile.ts';
import { type Compiler, type Rules, report, strategyLookup } from './context.ts';
import { compileSiblings } from './step.ts';
import { checkSurfaces } from './surface-checks.ts';

export interface Proposal {
  readonly steps: Json;
  /** The compound as it stands now, with the children and the lane that it has. */
  readonly parent: Compound;
  /** The called capability that it is part of, if any. */
  readonly within: string | undefined;
  readonly visible: readonly string[];
}

const MOST_ITEMS = 1000;

/** Steps that a strategy proposes at run time, as further children of `parent`. They run as actor `agent`. */
export async function compileProposed(
  rules: Rules,
  compiler: Compiler,
  plan: Plan,
  { parent, within, visible, ...proposal }: Proposal,
) {
  const source = { content: '', file: 'proposed steps' };
  const callee = within === undefined ? undefined : plan.called[within];
  const { inputs, gates = {} } = callee ?? { inputs: plan.inputs, gates: plan.surfaces?.gates };
  const { steps, problems } = parseSteps(proposal.steps, {
    file: source.file,
    strategy: strategyLookup(compiler),
    inputs,
    visible,
  });
  const pinned = { ...compiler, load: onlyCalled(compiler, plan) };
  const into = begin(rules, pinned, source, { name: plan.capability, inputs, gates }, problems);
  const { children, mentions } = await compileSiblings(into, steps, parent.strategy, parent.children.length);

  const items = children.flatMap((child) => [...itemsWithin(child)]);
  if (items.length > MOST_ITEMS)
    throw new WritError('limit_reached', `more than ${MOST_ITEMS} steps are proposed at once`);
  for (const { executionTarget, position } of items) {
    if (executionTarget === 'repo_root') report(into, position, 'a proposed step cannot run in repo_root');
  }
  checkSurfaces(into, { ...parent, children }, [...itemsOf(plan), ...items], topologyOf(plan));
  refuseProblems(into);
  return { children: children.map((child): PlanItem => ({ ...child, actor: 'agent' })), mentions };
}

/** Refuses any other file before it is parsed, since its errors would quote it. */
function onlyCalled({ load }: Compiler, { called }: Plan): Compiler['load'] {
  return async (name, from) => {
    const source = await load(name, from);
    if (Object.hasOwn(called, keyOf(source))) return source;
    throw new WritError('invalid', 'a proposed step can only use a capability that the plan already calls');
  };
}

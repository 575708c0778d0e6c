import { type Capability, escapeTemplate, parseCapability, parseSteps } from '@writ/doctrine';
import type { Compound, PlanItem } from '@writ/engine-api';
import { type ErrorData, invalid, type Json, type JsonObject } from '@writ/kernel';
import { compileSurfaces } from '../placement/compile.ts';
import { findOperation, nameOf } from '../providers/registry.ts';
import { bindArguments } from './arguments.ts';
import { compileRoot, keyOf } from './calls.ts';
import { type Compilation, type Compiler, type Source, strategyLookup } from './context.ts';
import { itemsWithin, type Plan } from './plan.ts';
import { compileSiblings, compileStep } from './step.ts';

export interface Compiled {
  readonly plan: Plan;
  /** Absent for a single operation. */
  readonly capability?: Capability;
  readonly warnings: readonly ErrorData[];
}

/** Text to plan. Throws `invalid`, with every problem of the file and of those that it calls. */
export async function compile(compiler: Compiler, source: Source): Promise<Compiled> {
  const { capability, problems } = parseCapability(source.content, {
    file: source.file,
    strategy: strategyLookup(compiler),
  });
  if (!capability) throw invalid(problems);
  const compilation = begin(compiler, source, capability, problems);
  compilation.parsed.set(keyOf(source), capability);
  const root = await compileRoot(compilation, capability, compileStep);
  const surfaces = compileSurfaces(compilation, capability, root);
  refuseProblems(compilation);
  const called = compilation.called;
  // A file that calls itself was still being compiled when the call was met.
  if (Object.hasOwn(called, keyOf(source))) called[keyOf(source)] = { inputs: capability.inputs, root };
  return {
    plan: { capability: capability.name, inputs: capability.inputs, root, called, surfaces, budget: capability.budget },
    capability,
    warnings: compilation.warnings,
  };
}

/** One operation, as a plan of one step. Nothing in it is a template. */
export async function compileOperation(
  { providers }: Pick<Compiler, 'providers'>,
  words: readonly string[],
  given: JsonObject,
): Promise<Compiled> {
  const [provider = '', ...rest] = words;
  const found = await findOperation(providers, provider, rest);
  const { params, problems } = bindArguments(found, {
    words: rest.slice(found.operation.name.split(' ').length).map((text) => ({ text: String(escapeTemplate(text)) })),
    named: Object.fromEntries(
      Object.entries(given).map(([name, value]) => [
        name,
        { value: escapeTemplate(value), spelled: escapeTemplate(value) },
      ]),
    ),
  });
  if (problems.length > 0) throw invalid(problems);
  const label = nameOf(found);
  const work = { type: 'operation', provider, operation: found.operation.name, params } as const;
  const children = [{ kind: 'primitive', key: '1', label, work } as const];
  const root: Compound = {
    kind: 'compound',
    key: '',
    label,
    children,
    strategy: { name: 'sequential' },
    failFast: true,
  };
  return { plan: { capability: label, inputs: {}, root, called: {} }, warnings: [] };
}

/** Steps that a strategy proposes at run time, as further children of `parent`. They run as actor `agent`. */
export async function compileProposed(
  compiler: Compiler,
  plan: Plan,
  proposal: { steps: Json; parent: Compound; siblings: readonly PlanItem[]; visible: readonly string[] },
): Promise<PlanItem[]> {
  const source = { content: '', file: 'proposed steps' };
  const options = {
    file: source.file,
    strategy: strategyLookup(compiler),
    inputs: plan.inputs,
    visible: proposal.visible,
  };
  const { steps, problems } = parseSteps(proposal.steps, options);
  const compilation = begin(
    compiler,
    source,
    { name: plan.capability, inputs: plan.inputs, gates: plan.surfaces?.gates ?? {} },
    problems,
  );
  const { children } = await compileSiblings(compilation, steps, proposal.parent.strategy, proposal.siblings.length);
  for (const item of children.flatMap((child) => [...itemsWithin(child)])) {
    if (item.kind !== 'compound' || !item.call || Object.hasOwn(plan.called, item.call.capability)) continue;
    const message = 'a proposed step can only use a capability that the plan already calls';
    compilation.problems.push({ code: 'invalid', message, position: item.position });
  }
  refuseProblems(compilation);
  return children.map((child) => ({ ...child, actor: 'agent' }));
}

function begin(
  compiler: Compiler,
  source: Source,
  capability: Compilation['capability'],
  found: ErrorData[],
): Compilation {
  const shared = { called: {}, parsed: new Map(), problems: [...found], warnings: [] };
  return { compiler, source, capability, callers: [], guarded: false, ...shared };
}

function refuseProblems({ problems, source }: Compilation): void {
  const rank = ({ position }: ErrorData) => (position?.file === source.file ? position.line : Number.MAX_SAFE_INTEGER);
  if (problems.length > 0) throw invalid(problems.toSorted((a, b) => rank(a) - rank(b)));
}

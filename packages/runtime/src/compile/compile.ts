import { tightens } from '@writ/charter/internal';
import { type Capability, escapeTemplate, parseCapability, type Shape } from '@writ/doctrine';
import { unknownFields } from '@writ/doctrine/internal';
import type { Compound } from '@writ/engine-api';
import { type ErrorData, invalid, type JsonObject } from '@writ/kernel';
import type { Plan } from '../model/plan.ts';
import { findOperation, nameOf } from '../registry/operations.ts';
import { bindArguments } from './arguments.ts';
import { compileRoot, keyOf } from './calls.ts';
import type { Rules } from './context.ts';
import { type Compilation, type Compiler, type Source, strategyLookup } from './context.ts';
import { flowIn, type OutputLookup } from './fields.ts';
import { sharedVariables } from './shared-variables.ts';
import { siblingReads } from './sibling-reads.ts';
import { compileStep } from './step.ts';
import { compileSurfaces } from './surfaces.ts';

export interface Compiled {
  readonly plan: Plan;
  /** Absent for a single operation. */
  readonly capability?: Capability;
  readonly warnings: readonly ErrorData[];
  /** The shape of the capability's `outputs`. Only for Writ's own packages. */
  outputs?(): Shape | undefined;
}

/** Text to plan, by these rules for each kind of step. */
export async function compileWith(
  rules: Rules,
  outputOf: OutputLookup,
  compiler: Compiler,
  source: Source,
): Promise<Compiled> {
  const { capability, problems } = parseCapability(source.content, {
    file: source.file,
    strategy: strategyLookup(compiler),
  });
  if (!capability) throw invalid(problems);
  const compilation = begin(rules, compiler, source, capability, problems);
  compilation.parsed.set(keyOf(source), capability);
  const root = await compileRoot(compilation, capability, compileStep);
  const surfaces = compileSurfaces(compilation, capability, root);
  const isStrict = tightens(compiler.charter);
  const checksFields = compilation.problems.length === 0 && (isStrict || !compiler.errorsOnly);
  const flow = checksFields ? await flowIn(compilation, capability, outputOf) : undefined;
  const fields = flow ? unknownFields(flow, (each) => (compilation.sources.get(each) ?? source).content) : [];
  const shared = sharedVariables(capability, compilation.callees);
  const certain = [...shared, ...fields.filter(({ isCertain }) => isCertain).map(({ problem }) => problem)];
  if (isStrict) compilation.problems.push(...certain.map((each) => ({ ...each, code: 'invalid' })));
  refuseProblems(compilation);
  const called = compilation.called;
  // A file that calls itself was still being compiled when the call was met.
  if (Object.hasOwn(called, keyOf(source)))
    called[keyOf(source)] = { inputs: capability.inputs, gates: capability.gates, root };
  return {
    plan: { capability: capability.name, inputs: capability.inputs, root, called, surfaces, budget: capability.budget },
    capability,
    warnings: [
      ...compilation.warnings,
      ...shared,
      ...fields.map(({ problem }) => problem),
      ...(flow ? siblingReads(flow) : []),
    ],
    outputs: () => flow?.outputsOf(capability),
  };
}

/** One operation, as a plan of one step. Nothing in it is a template. Only for Writ's own packages. */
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

export function begin(
  rules: Rules,
  compiler: Compiler,
  source: Source,
  capability: Compilation['capability'],
  found: ErrorData[],
): Compilation {
  const shared = {
    called: {},
    parsed: new Map(),
    callees: new Map(),
    works: new Map(),
    sources: new Map(),
    problems: [...found],
    warnings: [],
  };
  return { rules, compiler, source, capability, callers: [], guarded: false, ...shared };
}

export function refuseProblems({ problems, source }: Compilation): void {
  const rank = ({ position }: ErrorData) => (position?.file === source.file ? position.line : Number.MAX_SAFE_INTEGER);
  if (problems.length > 0) throw invalid(problems.toSorted((a, b) => rank(a) - rank(b)));
}

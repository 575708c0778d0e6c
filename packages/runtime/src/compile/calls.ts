import { type Capability, isTemplated, parseCapability, render, resolveInputs, type Step } from '@writ/doctrine';
import type { Compound, PlanItem } from '@writ/engine-api';
import { didYouMean, toErrorData } from '@writ/kernel';
import { attempt, type Compilation, report, type Source, strategyLookup, warn } from './context.ts';

type CompileStep = (into: Compilation, step: Step, key: string) => Promise<{ readonly item: PlanItem }>;
type Uses = Step & { readonly kind: 'uses' };

export const keyOf = (source: Source): string => source.path ?? source.file;

/** A capability's steps as one compound, whose output is the capability's `outputs`. */
export async function compileRoot(
  into: Compilation,
  capability: Capability,
  compileStep: CompileStep,
): Promise<Compound> {
  const root = (await compileStep(into, capability.body, '')).item as Compound;
  return { ...root, label: capability.name, output: root.output ?? {}, lock: capability.lock };
}

/** Compiles the capability that a `uses` step names, once per plan, and checks the call against its inputs. */
export async function compileCall(into: Compilation, step: Uses, compileStep: CompileStep): Promise<Compound['call']> {
  const source = await attempt(into, step.at.uses, () => into.compiler.load(step.uses, into.source));
  if (!source) return undefined;
  const key = keyOf(source);
  const callers = [...into.callers, { key: keyOf(into.source), guarded: into.guarded }];
  const recurs = callers.findIndex((caller) => caller.key === key);
  if (recurs >= 0 && !callers.slice(recurs).some(({ guarded }) => guarded)) {
    report(
      into,
      step.at.uses,
      `"${step.uses}" calls itself without a bound`,
      'Put an "if" on the call that ends the recursion.',
    );
  }

  if (!into.parsed.has(key)) {
    const { capability, problems } = parseCapability(source.content, {
      file: source.file,
      strategy: strategyLookup(into.compiler),
    });
    into.problems.push(...problems);
    into.parsed.set(key, capability);
    if (capability) {
      into.sources.set(capability, source);
      const root = await compileRoot({ ...into, source, capability, callers, guarded: false }, capability, compileStep);
      into.called[key] = { inputs: capability.inputs, gates: capability.gates, root };
    }
  }
  const callee = into.parsed.get(key);
  if (!callee) return undefined;
  into.callees.set(step, callee);
  if (callee.budget)
    warn(
      into,
      step.at.uses,
      `the budget of ${callee.name} does not apply when it is called`,
      'A run has the budget of the capability that it starts with.',
    );
  // Holds the place of a file that is still being compiled.
  into.called[key] ??= {
    inputs: callee.inputs,
    root: { kind: 'compound', key: '', label: '', children: [], strategy: { name: 'sequential' } },
  };
  return { capability: key, with: bindInputs(into, step, callee) };
}

function bindInputs(into: Compilation, step: Uses, { inputs, name: callee }: Capability) {
  for (const [name, input] of Object.entries(inputs)) {
    if (input.default !== undefined || Object.hasOwn(step.with, name)) continue;
    report(into, step.at.uses, `${callee} needs the input "${name}"`, 'Give it under "with".');
  }
  const entries = Object.entries(step.with).map(([name, { value, spelled, position }]) => {
    const input = Object.hasOwn(inputs, name) ? inputs[name] : undefined;
    const given = input?.type === 'string' ? spelled : value;
    try {
      if (!input) report(into, position, `${callee} has no input "${name}"`, didYouMean(name, Object.keys(inputs)));
      else if (!isTemplated(given)) resolveInputs({ [name]: input }, { [name]: render(given, {}) });
    } catch (error) {
      report(into, position, toErrorData(error).message);
    }
    return [name, given];
  });
  return Object.fromEntries(entries);
}

import type { Capability, Flow, Step } from '@writ/doctrine';
import { flowOf, shapeOfSchema } from '@writ/doctrine/internal';
import type { Work } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import type { Compilation, Compiler } from './context.ts';

/** Finds what gives the JSON Schema of some work's output. A schema is built only if that output is read. */
export type OutputLookup = (work: Work, compiler: Compiler) => Promise<() => JsonObject>;

/** The shapes of the values in a capability that has compiled, and in those that it calls. */
export async function flowIn(compilation: Compilation, capability: Capability, outputOf: OutputLookup): Promise<Flow> {
  const { compiler, callees, works } = compilation;
  const schemas = new Map<Step, () => JsonObject>();
  for (const [step, work] of works) schemas.set(step, await outputOf(work, compiler));
  return flowOf([...new Set([capability, ...callees.values()])], {
    outputOf: (step) => shapeOfSchema(schemas.get(step)?.() ?? {}),
    calleeOf: (step) => callees.get(step),
    variablesSetBy({ strategy }) {
      const known = strategy && compiler.strategies.get(strategy.name);
      const options = known?.sets && known.options.safeParse(strategy?.options).data;
      return (options && known?.sets?.(options)) ?? [];
    },
  });
}

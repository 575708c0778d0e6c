import type { Capability, Topology } from '@writ/doctrine';
import { stepsWithin } from '@writ/doctrine/internal';
import type { Compound } from '@writ/engine-api';
import { itemsWithin, type Surfaces } from '../model/plan.ts';
import { hasCoord, hasLanes } from '../model/topology.ts';
import type { Compilation } from './context.ts';
import { checkSurfaces } from './surface-checks.ts';

/** Settles a run's topology, and reports the steps that cannot work under it. */
export function compileSurfaces(into: Compilation, capability: Capability, root: Compound): Surfaces {
  const all = [...into.parsed].filter((entry): entry is [string, Capability] => entry[1] !== undefined);
  const topology = capability.topology ?? combined(all.map(([, each]) => each));
  const items = [root, ...Object.values(into.called).map((callee) => callee.root)].flatMap((each) => [
    ...itemsWithin(each),
  ]);
  checkSurfaces(into, root, items, topology);
  const gates = [into.compiler.charter.gates, ...all.map(([, each]) => each.gates)].flatMap(Object.values);
  // Steps that are proposed later may judge, and may read the branch.
  const grows = items.some((item) => item.kind === 'compound' && item.strategy.adds);
  const judges = grows || items.some((item) => item.kind === 'primitive' && 'gates' in item.work);
  const references = all.flatMap(([, { body }]) => stepsWithin(body)).flatMap((step) => step.references);
  return {
    topology,
    lanes: {
      ...Object.fromEntries(all.filter(([, each]) => each !== capability).map(([key, { lanes }]) => [key, lanes])),
      '': { ...into.compiler.charter.lanes, ...capability.lanes },
    },
    gates: capability.gates,
    protects: judges && gates.some(({ protect }) => protect.length > 0),
    readsBranch: grows || references.some(({ path: [name, field = 'branch'] }) => name === 'run' && field === 'branch'),
  };
}

/** A run has the surfaces that any of its capabilities needs. */
function combined(capabilities: readonly Capability[]): Topology {
  const each = capabilities.map(({ topology, body }) => {
    return topology ?? (stepsWithin(body).some(({ lane }) => lane !== undefined) ? 'lanes' : 'single-branch');
  });
  if (each.some(hasLanes)) return each.some(hasCoord) ? 'lanes-with-coord' : 'lanes';
  return each.some(hasCoord) ? 'coord' : 'single-branch';
}

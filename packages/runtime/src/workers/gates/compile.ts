import { escapeTemplate, type Step } from '@writ/doctrine';
import type { OperationWork, PinnedGate, PlanItem, Work } from '@writ/engine-api';
import { didYouMean, type Position } from '@writ/kernel';
import { type Compilation, report, warn } from '../../compile/context.ts';
import type { Plan } from '../../model/plan.ts';
import { RUN_PROGRAM } from '../../model/plan.ts';
import { hasLanes } from '../../model/topology.ts';

type Compiled = Promise<{ readonly label: string; readonly work: Work } | undefined>;

export async function compileGate(into: Compilation, step: Step & { kind: 'gate' }): Compiled {
  const [pinned] = pinGates(into, [step.gate], step.at.gate);
  if (!pinned) return undefined;
  const gate = { ...pinned, executionTarget: step.executionTarget ?? pinned.executionTarget };
  return { label: `gate ${step.gate}`, work: { type: 'gate', gates: [gate] } };
}

export async function compileLand(into: Compilation, step: Step & { kind: 'land' }): Compiled {
  const required = requiredGates(into, step.position);
  const named = step.gates.filter((name) => !required.some((gate) => gate.name === name));
  const gates = [...required, ...pinGates(into, named, step.at.gates)];
  const label = `land ${step.land}${gates.length > 0 ? ` if it passes ${gates.map(({ name }) => name).join(', ')}` : ''}`;
  return { label, work: { type: 'land', lane: step.land, gates, ...(step.message && { message: step.message }) } };
}

/** The gates that `lanes.gates` names for every land. A capability cannot put its own in their place. */
function requiredGates(into: Compilation, position: Position | undefined): PinnedGate[] {
  const { lanes, gates } = into.compiler.charter;
  return (lanes.gates ?? []).flatMap((name) => {
    const gate = Object.hasOwn(gates, name) ? gates[name] : undefined;
    const message = `lanes.gates requires the gate "${name}" of every land, and there is none`;
    if (!gate) report(into, position, message, 'Declare it under "gates" in writ.yaml.');
    return gate ? [{ ...gate, name }] : [];
  });
}

/** Copies gates into the plan, the capability's before the charter's, and reports each name that is unknown. */
export function pinGates(into: Compilation, names: readonly string[], position: Position | undefined): PinnedGate[] {
  const own = Object.entries(into.capability.gates).map(
    ([name, gate]) => [name, { ...gate, origin: 'capability' }] as const,
  );
  const known = new Map<string, Omit<PinnedGate, 'name'>>([...Object.entries(into.compiler.charter.gates), ...own]);
  return [...new Set(names)].flatMap((name) => {
    const gate = known.get(name);
    const hint = didYouMean(name, known.keys()) ?? 'Declare it under "gates", here or in writ.yaml.';
    if (!gate) report(into, position, `there is no gate "${name}"`, hint);
    if (gate?.executionTarget === 'repo_root')
      warn(into, position, `gate "${name}" judges your own checkout (repo_root)`);
    return gate ? [{ ...gate, name }] : [];
  });
}

/** The commands of gates and of set-up that a step brings with it, for policy to judge before the run begins. */
export function commandsBehind({ surfaces }: Plan, item: PlanItem): OperationWork[] {
  const gates = (item.kind === 'primitive' && 'gates' in item.work && item.work.gates) || [];
  const { '': own, ...called } = surfaces?.lanes ?? {};
  // Where a called capability has a set-up of its own, which one applies is left to the run.
  const isCertain = surfaces && hasLanes(surfaces.topology) && !Object.values(called).some((lanes) => lanes?.setup);
  const setup = (item.lane !== undefined && isCertain && own?.setup) || [];
  return [...setup, ...gates.map(({ argv }) => argv)].map((argv) => {
    return { ...RUN_PROGRAM, params: { argv: escapeTemplate(argv) } };
  });
}

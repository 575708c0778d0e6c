import type { Charter } from '@writ/charter';
import { escapeTemplate, isTemplated, type Step } from '@writ/doctrine';
import type { OperationWork, PinnedGate, PlanItem, Template } from '@writ/engine-api';
import { didYouMean, type Position } from '@writ/kernel';
import { attempt, type Compilation, report, warn } from '../../compile/context.ts';
import type { CompiledLeaf } from '../../compile/leaf.ts';
import type { Plan } from '../../model/plan.ts';
import { RUN_PROGRAM } from '../../model/plan.ts';
import { hasLanes } from '../../model/topology.ts';
import { findAgent, isReserved, requireFeatures, rosterOf } from '../../registry/agents.ts';
import { onConflict } from '../../strategies/mending.ts';

type Compiled = Promise<CompiledLeaf | undefined>;

export async function compileGate(into: Compilation, step: Step & { kind: 'gate' }): Compiled {
  const [pinned] = pinGates(into, [step.gate], step.at.gate);
  if (!pinned) return undefined;
  const gate = { ...pinned, executionTarget: step.executionTarget ?? pinned.executionTarget };
  return { label: `gate ${step.gate}`, work: { type: 'gate', gates: [gate] } };
}

export async function compileLand(into: Compilation, step: Step & { kind: 'land' }): Compiled {
  const required = requiredGates(into.compiler.charter, (message, hint) => report(into, step.position, message, hint));
  const named = step.gates.filter((name) => !required.some((gate) => gate.name === name));
  const gates = [...required, ...pinGates(into, named, step.at.gates)];
  const label = landLabel(step.land, gates);
  const work = { type: 'land', lane: step.land, gates, ...(step.message && { message: step.message }) } as const;
  if (!step.onConflict) return { label, work };
  const { agent, attempts = 1 } = step.onConflict;
  if (!isReserved(agent) && !isTemplated(agent)) {
    const roster = rosterOf(into.compiler.charter, into.compiler.agents);
    await attempt(into, step.at.onConflict, async () => requireFeatures(findAgent(roster, agent), ['edit']));
  }
  return { label, work, repeat: mending(step.land, agent, attempts, step.at.onConflict) };
}

export function landLabel(lane: string, gates: readonly PinnedGate[]): string {
  return `land ${lane}${gates.length > 0 ? ` if it passes ${gates.map(({ name }) => name).join(', ')}` : ''}`;
}

/** What `onConflict` puts around a land. */
export function mending(lane: Template, agent: string, attempts: number, position?: Position): CompiledLeaf['repeat'] {
  const prompt = 'Mend the merge conflict';
  const work = { type: 'agent', agent, prompt, access: 'edit', gates: [], mends: true } as const;
  const helper = { kind: 'primitive', key: '2', label: `agent ${agent}: ${prompt}`, position, lane, work } as const;
  return { strategy: onConflict.name, attempts, helper };
}

/** The gates that `lanes.gates` names for every land. A capability cannot put its own in their place. */
export function requiredGates(
  { lanes, gates }: Charter,
  refuse: (message: string, hint: string) => void,
): PinnedGate[] {
  return (lanes.gates ?? []).flatMap((name) => {
    const gate = Object.hasOwn(gates, name) ? gates[name] : undefined;
    const message = `lanes.gates requires the gate "${name}" of every land, and there is none`;
    if (!gate) refuse(message, 'Declare it under "gates" in writ.yaml.');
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

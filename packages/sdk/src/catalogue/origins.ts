import type { Charter } from '@writ/charter';
import type { Capability, Step } from '@writ/doctrine';
import { stepsWithin } from '@writ/doctrine/internal';
import type { CapabilityDescription } from '../api/replies.ts';

type Item = CapabilityDescription['items'][number];

/** The gates, personas, skills and capabilities that a capability's steps name, and where each comes from. */
export function originsOf(charter: Charter, capability: Capability): Item[] {
  const own = Object.keys(capability.gates).map((name) => [name, { origin: 'capability', file: capability.file }]);
  const adopted: Record<Item['kind'], Readonly<Record<string, Pick<Item, 'origin' | 'file'>>>> = {
    gate: { ...charter.gates, ...Object.fromEntries(own) },
    persona: charter.personas,
    skill: charter.skills,
    capability: charter.capabilities,
  };
  const items = new Map<string, Item>();
  for (const [kind, name] of stepsWithin(capability.body).flatMap((step) => [...namedIn(step)])) {
    const source = Object.hasOwn(adopted[kind], name) ? adopted[kind][name] : undefined;
    if (source) items.set(`${kind} ${name}`, { kind, name, origin: source.origin, file: source.file });
  }
  return [...items.values()];
}

function* namedIn(step: Step): Generator<readonly [Item['kind'], string]> {
  if (step.kind === 'gate') yield ['gate', step.gate];
  if (step.kind === 'uses') yield ['capability', step.uses];
  if (step.kind === 'agent' && step.persona) yield ['persona', step.persona];
  for (const name of (step.kind === 'agent' && step.skills) || []) yield ['skill', name];
  for (const name of ('gates' in step && step.gates) || []) yield ['gate', name];
}

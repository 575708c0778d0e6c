import { isTemplated, type Step } from '@writ/doctrine';
import { stepsWithin } from '@writ/doctrine/internal';
import type { AgentWork } from '@writ/engine-api';
import { keyOf } from '../../compile/calls.ts';
import { attempt, type Compilation, report } from '../../compile/context.ts';
import type { CompiledLeaf } from '../../compile/leaf.ts';
import { hasLanes } from '../../model/topology.ts';
import { findAgent, isReserved, requireFeatures, rosterOf } from '../../registry/agents.ts';
import { familyOf, modelFamilies, modelFor } from '../../registry/models.ts';
import { attempts as attemptsStrategy } from '../../strategies/mending.ts';
import { pinGates } from '../gates/compile.ts';
import { schemaFaults } from './schema.ts';
import { otherSpeaker } from './session.ts';
import { featuresOf } from './task.ts';
import { operationsFor } from './tools/operations.ts';
import { findGuidance } from './turn/prompts.ts';

type AgentStep = Extract<Step, { kind: 'agent' }>;

const NOT_FOR_HOST = ['tools', 'delegate', 'questions', 'fallback', 'requires', 'budget'] as const;

/** One primitive for each attempt. Its turns are journaled by its worker. */
export async function compileAgent(into: Compilation, step: AgentStep): Promise<CompiledLeaf> {
  const { agent, prompt, access, tier, model, persona, skills, schema, session, tools, delegate } = step;
  const { gates, attempts, questions, requires, fallback, budget } = step;
  const keys = {
    tier,
    model,
    persona,
    skills,
    schema,
    session,
    tools,
    delegate,
    questions,
    requires,
    fallback,
    budget,
  };
  const work = {
    type: 'agent',
    agent,
    prompt,
    access,
    gates: pinGates(into, gates ?? [], step.at.gates),
    ...keys,
  } as const;
  await checkNames(into, step, work);
  checkSession(into, step);
  for (const { message, hint } of schema ? schemaFaults(schema) : []) report(into, step.at.schema, message, hint);
  if (attempts !== undefined && !gates?.length) {
    report(into, step.at.attempts, '"attempts" needs "gates"', 'To repeat a step that has failed, use "retry".');
  }
  for (const key of agent === 'host' ? NOT_FOR_HOST : []) {
    if (step[key]) report(into, step.at[key], `a host step takes no "${key}"`, 'Writ starts no agent for it.');
  }
  const topologies = [...into.parsed.values()].flatMap((capability) => capability?.topology ?? []);
  const label = `agent ${agent}: ${prompt.trim()}`;
  return withAttempts(
    { label, work },
    { attempts, timeoutMs: step.timeoutMs, sharesTree: !topologies.every(hasLanes) },
  );
}

type Attempts = { attempts: number | undefined; timeoutMs?: number | undefined; sharesTree?: boolean };

/** Where lanes share one tree, a step must keep that tree between its attempts, so its worker makes them all. */
export function withAttempts(
  { label, work }: { label: string; work: AgentWork },
  { attempts = 1, timeoutMs, sharesTree }: Attempts,
): CompiledLeaf {
  if (attempts === 1) return { label, work };
  if (sharesTree) return { label, work: { ...work, attempts } };
  return { label, work, repeat: { strategy: attemptsStrategy.name, attempts, timeoutMs } };
}

/** What is written out is checked now. What a template gives is checked when the step starts. */
async function checkNames(into: Compilation, step: AgentStep, work: AgentWork): Promise<void> {
  const { charter, agents, providers } = into.compiler;
  const each = async (key: string, names: readonly (string | undefined)[] = [], check: (name: string) => unknown) => {
    for (const name of names) {
      if (name !== undefined && !isTemplated(name)) await attempt(into, step.at[key], async () => check(name));
    }
  };
  const find = (name: string) => findAgent(rosterOf(charter, agents), name);
  const families = modelFamilies(charter, agents);
  const findAble = (name: string) => {
    const agent = requireFeatures(find(name), featuresOf(work));
    if (!step.model) modelFor(agent, families, step);
    return agent;
  };
  await each('agent', isReserved(step.agent) ? [] : [step.agent], (name) => {
    const { family: own } = findAble(name);
    const family = familyOf(families, step.model)?.name;
    if (!family || !own || family === own) return;
    const message = `${step.model} is a model of ${family}, and ${name} runs those of ${own}`;
    report(into, step.at.model, message, 'Use "tier" to choose within any agent\'s family.');
  });
  await each('fallback', step.fallback, findAble);
  await each('delegate', step.delegate, find);
  await each('persona', [step.persona], (name) => findGuidance(charter, 'personas', name));
  await each('skills', step.skills, (name) => findGuidance(charter, 'skills', name));
  await each('tools', step.tools, (pattern) => operationsFor(providers, [pattern]));
}

function checkSession(into: Compilation, { session, agent, fallback = [], at }: AgentStep): void {
  const body = into.parsed.get(keyOf(into.source))?.body;
  const earlier = body && session ? stepsWithin(body).find(({ id }) => id === session) : undefined;
  if (earlier && earlier.kind !== 'agent' && earlier.kind !== 'broken') {
    report(into, at.session, `"session" names ${session}, which is no agent step`);
  }
  if (earlier?.kind !== 'agent') return;
  if (earlier.for !== undefined) {
    const hint = 'Put both steps under one "for", so that they are in the same iteration.';
    report(into, at.session, `"session" names ${session}, which has a conversation for each item`, hint);
  }
  const theirs = [earlier.agent, ...(earlier.fallback ?? [])];
  const ours = [agent, ...fallback];
  const isOpen = [...theirs, ...ours].some((name) => name === 'auto' || isTemplated(name));
  if (isOpen || theirs.some((name) => ours.includes(name))) return;
  const { message, hint } = otherSpeaker(agent, earlier.agent).data;
  report(into, at.session, message, hint);
}

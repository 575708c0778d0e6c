import { isTemplated, type Step } from '@writ/doctrine';
import type { AgentWork } from '@writ/engine-api';
import { attempt, type Compilation, report } from '../compile/context.ts';
import { pinGates } from '../gates/compile.ts';
import { familyOf, modelFamilies } from './choice/models.ts';
import { findAgent, requireFeatures, rosterOf } from './choice/roster.ts';
import { featuresOf } from './task.ts';
import { operationsFor } from './tools/operations.ts';
import { findGuidance } from './turn/prompts.ts';

type AgentStep = Extract<Step, { kind: 'agent' }>;

/** One primitive. Its attempts and turns are journaled by its worker. */
export async function compileAgent(into: Compilation, step: AgentStep): Promise<{ label: string; work: AgentWork }> {
  const { agent, prompt, access, tier, model, persona, skills, schema, session, tools, delegate } = step;
  const { gates, attempts, requires, fallback, budget } = step;
  const keys = { tier, model, persona, skills, schema, session, tools, delegate, attempts, requires, fallback, budget };
  const work = {
    type: 'agent',
    agent,
    prompt,
    access,
    gates: pinGates(into, gates ?? [], step.at.gates),
    ...keys,
  } as const;
  await checkNames(into, step, work);
  if (attempts !== undefined && !gates?.length) {
    report(into, step.at.attempts, '"attempts" needs "gates"', 'To repeat a step that has failed, use "retry".');
  }
  for (const key of agent === 'host' ? (['tools', 'delegate', 'fallback', 'requires'] as const) : []) {
    if (step[key]) report(into, step.at[key], `a host step takes no "${key}"`, 'Writ starts no agent for it.');
  }
  return { label: `agent ${agent}: ${prompt.trim()}`, work };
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
  const named = step.agent === 'auto' || step.agent === 'host' ? [] : [step.agent];
  await each('agent', named, (name) => {
    const agent = requireFeatures(find(name), featuresOf(work));
    const family = familyOf(modelFamilies(charter, agents), step.model)?.name;
    if (!family || !agent.family || family === agent.family) return;
    const hint = 'Use "tier" to choose within any agent\'s family.';
    report(
      into,
      step.at.model,
      `${step.model} is a model of ${family}, and ${name} runs those of ${agent.family}`,
      hint,
    );
  });
  await each('fallback', step.fallback, (name) => requireFeatures(find(name), featuresOf(work)));
  await each('delegate', step.delegate, find);
  await each('persona', [step.persona], (name) => findGuidance(charter, 'personas', name));
  await each('skills', step.skills, (name) => findGuidance(charter, 'skills', name));
  await each('tools', step.tools, (pattern) => operationsFor(providers, [pattern]));
}

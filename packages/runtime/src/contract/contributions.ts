import type { AgentWork, PlanItem } from '@writ/engine-api';
import type { Contribution } from '../model/execution.ts';
import { itemsOf, type Plan } from '../model/plan.ts';

export const CONTRIBUTIONS: readonly Contribution[] = ['personas', 'skills', 'workflow-routing', 'prompt-envelope'];

/** Those that a plan really uses, the capabilities that it calls included. */
export function contributionsTo(plan: Plan): Contribution[] {
  const agents = agentWork(plan);
  const isUsed: Record<Contribution, boolean> = {
    personas: agents.some(({ persona }) => persona !== undefined),
    skills: agents.some(({ skills }) => skills?.length),
    'workflow-routing': agents.some(choosesAgent) || itemsOf(plan).some(ordersSteps),
    'prompt-envelope': agents.some(({ agent }) => agent === 'host'),
  };
  return CONTRIBUTIONS.filter((name) => isUsed[name]);
}

export function agentWork(plan: Plan): AgentWork[] {
  return itemsOf(plan)
    .flatMap((item) => (item.kind === 'primitive' && item.work.type === 'agent' ? [item.work] : []))
    .toArray();
}

function choosesAgent({ agent, fallback, delegate }: AgentWork): boolean {
  return agent === 'auto' || Boolean(fallback?.length || delegate?.length);
}

function ordersSteps(item: PlanItem): boolean {
  return item.kind === 'compound' && (item.children.length > 1 || item.strategy.name !== 'sequential');
}

import type { AgentWork, PlanItem } from '@writ/engine-api';
import type { ErrorData, Json } from '@writ/kernel';
import { denial } from '../../classify/verdict.ts';
import { actorOf, type RunContext, renderFor, type Step } from '../../model/context.ts';
import type { Node } from '../../model/state/state.ts';
import { findAgent, programOf, rosterOf } from '../../registry/agents.ts';
import type { PlanFinding } from '../kind.ts';
import { eligibleAgents } from './choice/choose.ts';
import { requireProgram } from './turn/failures.ts';
import { judgeStart } from './turn/permit.ts';
import { labelFor } from './view.ts';

/** Throws if a step that is certain to start this agent could not. */
export async function requireStartable(run: RunContext, work: AgentWork, name: Json | undefined): Promise<void> {
  if (typeof name !== 'string' || name === 'host') return;
  if (name === 'auto') {
    // A step that continues a conversation gets that agent, which may be the host.
    if (!work.session) await eligibleAgents(run, work, run.state.start.actor);
    return;
  }
  const { verdict } = judgeStart(run, { agent: name, access: work.access }, run.state.start.actor);
  if (verdict.decision === 'deny') throw denial(`agent run ${name}`, verdict);
  const roster = rosterOf(run.charter, run.parts.agents);
  const agent = findAgent(roster, name);
  for (const other of work.fallback ?? []) {
    // Only a run can tell whom a template names.
    const known = roster.get(other);
    if (!known || (await programOf(run.parts, run.charter.project, known))) return;
  }
  await requireProgram(run, agent);
}

/** What a plan says of an agent step. No agent is started. */
export function plannedAgent(work: AgentWork, step: Step): PlanFinding {
  const agent = nameOf(step.run, step.node, work);
  if (agent === undefined) return { state: 'planned' };
  const planned = { state: 'planned', label: labelFor(step.node, agent) } as const;
  if (agent === 'host') return planned;
  const { run } = step;
  const candidates = agent === 'auto' ? [...rosterOf(run.charter, run.parts.agents).keys()] : [agent];
  const judged = candidates.map((each) => judgeStart(run, { agent: each, access: work.access }, actorOf(step)));
  // `auto` passes over an agent that is denied, and may take one that policy asks about.
  const [found] = ['ask', 'allow', 'deny'].flatMap((each) => judged.filter(({ verdict }) => verdict.decision === each));
  if (!found) return planned;
  const { verdict, record } = found;
  const { action, effect } = record;
  return { ...planned, action, effect, resource: agent, verdict: verdict.decision, reason: verdict.reason };
}

/** Names the steps that a budget in dollars cannot bound. Of a `for` whose items are alike, it names the first. */
export function unmeteredSteps(
  run: RunContext,
  rows: readonly { path: string; core: PlanItem; coreNode: Node | undefined }[],
): ErrorData[] {
  const told = new Set<string>();
  return rows.flatMap(({ path, core, coreNode }) => {
    const work = core.kind === 'primitive' && core.work.type === 'agent' ? core.work : undefined;
    if (!work || (work.budget?.usd ?? run.state.plan.budget?.usd) === undefined) return [];
    const roster = rosterOf(run.charter, run.parts.agents);
    const named = [nameOf(run, coreNode, work) ?? 'auto', ...(work.fallback ?? []), ...(work.delegate ?? [])];
    const possible = named.flatMap((name) => (roster.has(name) || name === 'host' ? [name] : [...roster.keys()]));
    const silent = [...new Set(possible)].filter((name) => !roster.get(name)?.adapter.features.includes('cost'));
    const key = JSON.stringify([core.position, silent]);
    if (silent.length === 0 || told.has(key)) return [];
    told.add(key);
    const message = `step "${path}" is unmetered when ${silent.join(' or ')} takes it: with no cost reported, "usd" does not bound it`;
    return [
      {
        code: 'warning',
        message,
        hint: silent.join() === 'host' ? undefined : 'Give the budget "tokens" or "duration" too.',
        position: core.position,
        step: path,
      },
    ];
  });
}

function nameOf(run: RunContext, node: Node | undefined, { agent }: AgentWork): string | undefined {
  try {
    return node ? String(renderFor({ run, node }, agent)) : agent;
  } catch {
    // Only a run can tell.
    return undefined;
  }
}

import { WritError } from '@writ/kernel';
import type { Run } from '../../drive/run.ts';
import { featuresOf, type Task } from '../task.ts';
import { type AgentChoice, chooseByRecord } from './auto.ts';
import { readOutcomes } from './outcomes.ts';
import { findAgent, lacking, programOf, requireFeatures, rosterOf } from './roster.ts';

/** Which agent takes a step. The model is a later choice. */
export async function chooseAgent({ parts, charter, state }: Run, task: Task): Promise<AgentChoice> {
  const earlier = task.continues?.agent;
  if (earlier !== undefined) {
    if ([task.agent, ...(task.fallback ?? [])].includes(earlier) || task.agent === 'auto')
      return { agent: earlier, reason: 'session' };
    throw new WritError('invalid', `${task.agent} cannot continue a conversation that ${earlier} began`, {
      hint: 'Name the same agent, or put the earlier step\'s output in the prompt instead of using "session".',
    });
  }
  if (task.agent === 'host') return { agent: 'host', reason: 'named' };
  const roster = rosterOf(charter, parts.agents);
  const features = featuresOf(task);
  if (task.agent !== 'auto')
    return { agent: requireFeatures(findAgent(roster, task.agent), features).name, reason: 'named' };

  const able = [...roster.values()].filter((agent) => lacking(agent, features).length === 0);
  const programs = await Promise.all(able.map((agent) => programOf(parts, charter.project, agent)));
  const [first, ...others] = able.filter((_, index) => programs[index]).map(({ name }) => name);
  if (first === undefined) {
    const isPicky = able.length < roster.size;
    const wanted = isPicky ? ` that has each of these features: ${features.join(', ')}` : '';
    throw new WritError('agent_missing', `no agent is installed${wanted}`, {
      hint: 'See the agents that Writ knows with: writ agents',
    });
  }
  return chooseByRecord(
    [first, ...others],
    await readOutcomes(await parts.store(), charter.project, state.start.capability),
  );
}

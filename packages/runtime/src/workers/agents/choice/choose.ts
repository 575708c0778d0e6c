import type { Actor, AgentWork } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { actorOf, type RunContext, type Step } from '../../../model/context.ts';
import type { Conversation } from '../../../model/stored/notes.ts';
import { type Agent, findAgent, lacking, programOf, requireFeatures, rosterOf } from '../../../registry/agents.ts';
import { modelFamilies } from '../../../registry/models.ts';
import { otherSpeaker } from '../session.ts';
import { featuresOf, type Task } from '../task.ts';
import { judgeStart } from '../turn/permit.ts';
import { type AgentChoice, chooseByRecord } from './auto.ts';
import { readOutcomes } from './outcomes.ts';

/** Which agent takes a step. The model is a later choice. */
export async function chooseAgent(step: Step, task: Task): Promise<AgentChoice> {
  const { parts, charter, state } = step.run;
  if (task.continues) return { agent: speakerOf(task, task.continues), reason: 'session' };
  if (task.agent === 'auto') {
    const eligible = await eligibleAgents(step.run, task, actorOf(step));
    return chooseByRecord(eligible, await readOutcomes(await parts.store(), charter.project), state.start.capability);
  }
  if (task.agent !== 'host') requireFeatures(findAgent(rosterOf(charter, parts.agents), task.agent), featuresOf(task));
  return { agent: task.agent, reason: 'named' };
}

/** The agents that `auto` chooses among. With none, it throws, and says what rules out each. */
export async function eligibleAgents(
  run: RunContext,
  work: AgentWork | Task,
  actor: Actor,
): Promise<[string, ...string[]]> {
  const agents = [...rosterOf(run.charter, run.parts.agents).values()];
  const obstacles = await Promise.all(agents.map((agent) => obstacleTo(run, agent, work, actor)));
  const [first, ...others] = agents.filter((_, index) => !obstacles[index]).map(({ name }) => name);
  if (first !== undefined) return [first, ...others];
  const why = agents.map(({ name }, index) => `${name} ${obstacles[index]}`).join('; ');
  throw new WritError(obstacles.includes(DENIED) ? 'denied' : 'agent_missing', `no agent can take the step: ${why}`, {
    hint: 'See the agents that Writ knows with: writ agents',
  });
}

const DENIED = 'is denied by policy';

async function obstacleTo(
  run: RunContext,
  agent: Agent,
  work: AgentWork | Task,
  actor: Actor,
): Promise<string | undefined> {
  const { parts, charter } = run;
  const { access, tier, model } = work;
  if (!(await programOf(parts, charter.project, agent))) return 'is not installed';
  const missing = lacking(agent, featuresOf(work));
  if (missing.length > 0) return `lacks ${missing.join(', ')}`;
  const family = modelFamilies(charter, parts.agents).find(({ name }) => name === agent.family);
  if (tier && !model && !family?.[tier]) return `has no model for the tier ${tier}`;
  return judgeStart(run, { agent: agent.name, access }, actor).verdict.decision === 'deny' ? DENIED : undefined;
}

function speakerOf({ agent, fallback = [] }: Task, earlier: Conversation): string {
  if (agent !== 'auto' && ![agent, ...fallback].includes(earlier.agent)) throw otherSpeaker(agent, earlier.agent);
  if (earlier.session || earlier.agent === 'host') return earlier.agent;
  throw new WritError('agent_failed', `${earlier.agent} cannot continue a conversation`, {
    hint: 'Remove "session" from the step, and put the earlier step\'s output in the prompt.',
  });
}

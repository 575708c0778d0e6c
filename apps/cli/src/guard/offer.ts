import type { AgentName, Installation } from '@writ/guard';
import type { Session } from '../frame/command.ts';
import { choose } from '../terminal/prompt.ts';
import { AGENT_ARG, openGuard } from './open.ts';

/** Asks once, about the agents that are installed and have no guard, and installs it on a yes. */
export async function offerGuard({ writ, interruption }: Session): Promise<Installation[]> {
  const present = ((await writ.agents()).data?.agents ?? []).filter(({ installed }) => installed);
  const names = AGENT_ARG.choices.filter((name) => present.some((agent) => agent.name === name));
  if (names.length === 0) return [];
  const guard = await openGuard();
  const { hooks } = await guard.status();
  const agents = names.filter((name: AgentName) => !hooks.some(({ agent, installed }) => agent === name && installed));
  if (agents.length === 0) return [];
  const question = `Have Writ judge the commands that ${agents.join(' and ')} run in this project (writ guard install)?`;
  return (await choose(question, ['yes', 'no'], interruption())) === 'yes'
    ? (await guard.install({ agents })).hooks
    : [];
}

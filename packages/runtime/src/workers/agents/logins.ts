import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasCode, toErrorData, WritError } from '@writ/kernel';
import { type Agent, programOf, rosterOf } from '../../registry/agents.ts';
import { confineAgent, type Host } from '../../sandbox/confine.ts';
import { explain } from './turn/failures.ts';

/** `attempt` says how the agent is logged in, or throws an error whose hint is the remedy. */
export type AgentLogin = { readonly name: string; attempt(): Promise<string> };

const TIME_LIMIT_MS = 30_000;

/**
 * One for each agent that is installed or that the charter declares. None calls a model.
 * Only for Writ's own packages.
 */
export async function agentLogins(host: Host): Promise<AgentLogin[]> {
  const { charter, parts } = host;
  const logins = [...rosterOf(charter, parts.agents).values()].map(async (agent) => {
    const program = await programOf(parts, charter.project, agent);
    if (!program && !Object.hasOwn(charter.agents, agent.name)) return [];
    const attempt = () => tryLogin(host, agent, program).catch((error) => Promise.reject(reword(agent, error)));
    return [{ name: agent.name, attempt }];
  });
  return (await Promise.all(logins)).flat();
}

/** Starts it as a step would, but in an empty folder, where no settings of a repository apply. */
async function tryLogin(host: Host, agent: Agent, program: string | undefined): Promise<string> {
  if (!program) throw new WritError('agent_missing', `there is no program ${agent.command[0]}`);
  if (!agent.adapter.checkLogin) return 'installed; its adapter cannot check a login';
  const directory = await realpath(await mkdtemp(join(tmpdir(), 'writ-login-')));
  try {
    const { env, sandbox } = confineAgent(host, { directory }, agent.footprint(host.parts.env), 'read');
    return await agent.adapter.checkLogin({
      command: [program, ...agent.command.slice(1)],
      cwd: directory,
      env,
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
      spawn: (request) => host.parts.processes.spawn({ ...request, sandbox }),
    });
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

function reword(agent: Agent, error: unknown): WritError {
  if (hasCode(error, 'agent_missing', 'agent_logged_out')) return explain('', agent, error);
  if (hasCode(error, 'sandbox_missing'))
    return new WritError('sandbox_missing', 'not tried, since it runs in the sandbox');
  return new WritError('agent_failed', `its login cannot be checked: ${toErrorData(error).message}`, {
    hint: toErrorData(error).hint ?? `See whether it starts: ${agent.command.join(' ')}`,
  });
}

import { type AgentProgram, agentFailure } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

type Status = { loggedIn?: boolean; authMethod?: string; apiProvider?: string };

export async function checkLogin({ command, spawn, env, ...where }: AgentProgram): Promise<string> {
  const child = await spawn({
    ...where,
    argv: [...command, '--setting-sources=user', 'auth', 'status'],
    env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1', ...env },
  });
  const { stdout, stderr, exitCode } = await child.result;
  const { loggedIn, authMethod, apiProvider = 'firstParty' } = parseStatus(stdout);
  if (loggedIn === undefined) throw agentFailure(`"auth status" exited with status ${exitCode}: ${stderr || stdout}`);
  if (!loggedIn) throw new WritError('agent_logged_out', 'it has no key and no stored login');
  return apiProvider === 'firstParty' ? `logged in by ${authMethod}` : `set up for ${apiProvider}`;
}

function parseStatus(text: string): Status {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

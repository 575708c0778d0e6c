import { type AgentProgram, agentFailure } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { modelProviderOf } from './provider.ts';

/** `codex login status` knows only of a stored login, so the other ways in are looked at first. */
export async function checkLogin({ command, spawn, ...where }: AgentProgram): Promise<string> {
  const { env_key: key, requires_openai_auth: needsLogin } = modelProviderOf(where.env);
  if (key && where.env[key]) return `logged in by ${key}`;
  if (key) {
    throw new WritError('agent_logged_out', `its settings take the key from ${key}, which it is not given`, {
      hint: `Set ${key}, and have this in writ.yaml: agents: {codex: {env: [${key}]}}`,
    });
  }
  if (!needsLogin) return 'its model provider asks for no login';
  if (where.env.CODEX_API_KEY) return 'logged in by CODEX_API_KEY';
  const { exitCode, stderr } = await (await spawn({ ...where, argv: [...command, 'login', 'status'] })).result;
  // What it prints on success holds a part of the key.
  if (exitCode === 0) return 'has a stored login';
  const error = agentFailure(stderr);
  throw error.code === 'agent_logged_out' ? new WritError(error.code, 'it has no key and no stored login') : error;
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { parse as parseToml } from 'smol-toml';
import { folderOf } from './footprint.ts';

/** Who serves the model, in the words of Codex's `config.toml`. */
type ModelProvider = { base_url?: string; env_key?: string; requires_openai_auth?: boolean };
type Settings = { model_provider?: string; model_providers?: Record<string, ModelProvider>; openai_base_url?: string };

export function modelProviderOf(env: Environment): ModelProvider {
  const { model_provider: name = 'openai', model_providers: own, openai_base_url } = readSettings(env);
  return name === 'openai' ? { base_url: openai_base_url, requires_openai_auth: true } : (own?.[name] ?? {});
}

/** Codex does not say which host it cannot reach, so its settings are asked. */
export function unreachable(env: Environment): WritError {
  const host = URL.parse(modelProviderOf(env).base_url ?? '')?.host;
  const hint =
    !host && env.OPENAI_BASE_URL
      ? `Codex does not read OPENAI_BASE_URL. Unset it, or set openai_base_url to that address in ${fileOf(env)}.`
      : `Check the network and the proxy.${host ? ` In the sandbox, it needs this in writ.yaml: agents: {codex: {hosts: ["${host}"]}}` : ''}`;
  return new WritError('agent_lost', `it cannot reach ${host ?? 'api.openai.com or chatgpt.com'}`, { hint });
}

const fileOf = (env: Environment) => join(folderOf(env) ?? '~/.codex', 'config.toml');

function readSettings(env: Environment): Settings {
  try {
    return parseToml(readFileSync(fileOf(env), 'utf8')) as Settings;
  } catch {
    // Without the file Codex has its defaults, and it reports a broken one itself.
    return {};
  }
}

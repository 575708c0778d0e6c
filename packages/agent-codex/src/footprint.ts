import { join } from 'node:path';
import type { Environment, Footprint } from '@writ/engine-api';

const SETTINGS = [
  'config.toml',
  'hooks.json',
  '.env',
  'AGENTS.md',
  'packages/',
  'plugins/',
  'prompts/',
  'rules/',
  'skills/',
];

export function footprint(env: Environment): Footprint {
  const folder = env.CODEX_HOME ?? (env.HOME && join(env.HOME, '.codex'));
  const endpoint = URL.parse(env.OPENAI_BASE_URL ?? '')?.host;
  return {
    variables: ['CODEX_HOME', 'OPENAI_BASE_URL'],
    secretVariables: ['OPENAI_API_KEY', 'CODEX_API_KEY'],
    hosts: endpoint ? [endpoint] : ['api.openai.com', 'auth.openai.com', 'chatgpt.com'],
    state: folder ? [folder] : [],
    settings: folder ? SETTINGS.map((name) => join(folder, name)) : [],
  };
}

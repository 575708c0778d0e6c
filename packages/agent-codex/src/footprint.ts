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

export const folderOf = (env: Environment) => env.CODEX_HOME ?? (env.HOME && join(env.HOME, '.codex'));

export function footprint(env: Environment): Footprint {
  const folder = folderOf(env);
  const endpoint = URL.parse(env.OPENAI_BASE_URL ?? '')?.host;
  return {
    variables: ['CODEX_HOME', 'OPENAI_BASE_URL'],
    secretVariables: ['OPENAI_API_KEY', 'CODEX_API_KEY'],
    // A subscription's token is refreshed at auth.openai.com, whichever gateway serves the model.
    hosts: [...(endpoint ? [endpoint] : ['api.openai.com', 'chatgpt.com']), 'auth.openai.com'],
    state: folder ? [folder] : [],
    settings: folder ? SETTINGS.map((name) => join(folder, name)) : [],
  };
}

import { join } from 'node:path';
import type { Environment, Footprint } from '@writ/engine-api';

const SETTINGS = [
  'settings.json',
  'settings.local.json',
  '.claude.json',
  'CLAUDE.md',
  'agents/',
  'commands/',
  'hooks/',
  'local/',
  'plugins/',
  'rules/',
  'shell-snapshots/',
  'skills/',
];

export function footprint(env: Environment): Footprint {
  const folder = env.CLAUDE_CONFIG_DIR ?? (env.HOME && join(env.HOME, '.claude'));
  const endpoint = URL.parse(env.ANTHROPIC_BASE_URL ?? '')?.host;
  return {
    variables: ['CLAUDE_CONFIG_DIR', 'ANTHROPIC_BASE_URL', 'ANTHROPIC_MODEL', 'CLAUDE_CODE_MAX_RETRIES'],
    secretVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'],
    hosts: endpoint ? [endpoint] : ['api.anthropic.com', 'console.anthropic.com', 'platform.claude.com', 'claude.ai'],
    state: folder ? [folder] : [],
    settings: folder ? SETTINGS.map((name) => join(folder, name)) : [],
  };
}

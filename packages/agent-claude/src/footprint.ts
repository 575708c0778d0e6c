import { join } from 'node:path';
import type { Environment, Footprint } from '@writ/engine-api';
import { platformOf } from './platforms.ts';
import { readIfThere } from './read-if-there.ts';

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
const VARIABLES = ['CLAUDE_CONFIG_DIR', 'ANTHROPIC_BASE_URL', 'ANTHROPIC_MODEL', 'CLAUDE_CODE_MAX_RETRIES'];
/** A gateway or a cloud has names of its own for the models, and may refuse what Anthropic's API takes. */
const MODEL_VARIABLES =
  /^(ANTHROPIC_(DEFAULT_\w+_MODEL|SMALL_FAST_MODEL\w*|BETAS)|CLAUDE_CODE_(SUBAGENT_MODEL|MAX_OUTPUT_TOKENS|DISABLE_EXPERIMENTAL_BETAS)|DISABLE_PROMPT_CACHING)$/;
const KEYS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN', 'ANTHROPIC_CUSTOM_HEADERS'];

export function footprint(user: Environment, system: NodeJS.Platform = process.platform): Footprint {
  const folder = user.CLAUDE_CONFIG_DIR ?? (user.HOME && join(user.HOME, '.claude'));
  const env = { ...user, ...(folder && variablesIn(join(folder, 'settings.json'))) };
  const { variables = [], secretVariables = [], hosts, state = [], read } = platformOf(env);
  // On macOS its login is in the keychain, where it also stores each refreshed token.
  const keychain = system === 'darwin' && user.HOME ? [join(user.HOME, 'Library/Keychains')] : [];
  return {
    variables: [...VARIABLES, ...Object.keys(user).filter((name) => MODEL_VARIABLES.test(name)), ...variables],
    secretVariables: [...KEYS, ...secretVariables],
    hosts,
    state: [...(folder ? [folder] : []), ...keychain, ...state],
    settings: folder ? SETTINGS.map((name) => join(folder, name)) : [],
    read,
  };
}

/** The user's settings can set variables too, and those win. Claude Code ignores a file that it cannot parse. */
function variablesIn(settings: string): Environment {
  try {
    const { env } = JSON.parse(readIfThere(settings));
    return Object.fromEntries(Object.entries(env ?? {}).map(([name, value]) => [name, String(value)]));
  } catch {
    return {};
  }
}

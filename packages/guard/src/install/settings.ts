import { isObject, shellWord, WritError } from '@writ/kernel';
import { BEFORE } from '../agents/protocol.ts';
import { AGENTS, type AgentName } from '../agents/table.ts';

export type Handler = { readonly type?: string; readonly command?: string; readonly timeout?: number };
export type Group = { readonly matcher?: string; readonly hooks?: readonly Handler[] };
export type Settings = {
  readonly hooks?: Readonly<Record<string, readonly Group[]>>;
  readonly disableAllHooks?: boolean;
};

const TIMEOUT_SECONDS = 30;
const CANNOT_START =
  'The guard of Writ could not start, so this call was not run. Ask the user to run: writ guard install';

const isOurs = ({ command }: Handler) => typeof command === 'string' && / guard hook (claude|codex)\b/.test(command);

export function parseSettings(text: string | undefined, file: string): Settings {
  try {
    const settings = JSON.parse(text?.trim() || '{}');
    const hooks = isObject(settings) && (settings.hooks ?? {});
    const isGroup = (group: unknown) => isObject(group) && Array.isArray(group.hooks ?? []);
    if (isObject(hooks) && Object.values(hooks).every((groups) => Array.isArray(groups) && groups.every(isGroup)))
      return settings;
    throw new Error('its hooks are not lists in a map');
  } catch (error) {
    throw new WritError('invalid', `cannot read ${file}: ${(error as Error).message}`, {
      hint: 'Nothing was changed. Mend the file, and try again.',
    });
  }
}

/** Indented as the file was. */
export function printSettings(settings: Settings, before = ''): string {
  const text = `${JSON.stringify(settings, null, /^[ \t]+/m.exec(before)?.[0] ?? 2)}\n`;
  return before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

/** The guard's hooks in these settings, each with its event and its position there. */
export function ownHooks({ hooks = {} }: Settings) {
  return Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ matcher, hooks: handlers = [] }, group) =>
      handlers.flatMap((handler, at) =>
        isOurs(handler) ? [{ event, matcher, handler, position: `${group}:${at}` }] : [],
      ),
    ),
  );
}

const commandAfter = (name: AgentName, program: string) =>
  `${shellWord(process.execPath)} ${shellWord(program)} guard hook ${name}`;

/** Both agents go ahead after any failure of a hook but exit status 2. */
export function commandBefore(name: AgentName, program: string, project: string | undefined): string {
  const { name: variable, setBy } = AGENTS[name].projectVariable;
  const naming = project && setBy === 'hook' ? `${variable}=${shellWord(project)} ` : '';
  return `${naming}${commandAfter(name, program)} || { echo '${CANNOT_START}' >&2; exit 2; }`;
}

export function withGuard(settings: Settings, name: AgentName, program: string, project: string | undefined): Settings {
  const { tools, outcomes } = AGENTS[name];
  const hooks = { ...settings.hooks };
  for (const event of [BEFORE, ...Object.keys(outcomes)]) {
    const command = event === BEFORE ? commandBefore(name, program, project) : commandAfter(name, program);
    const group = {
      matcher: Object.keys(tools).join('|'),
      hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }],
    };
    const groups = hooks[event] ?? [];
    // Codex trusts a hook by its position, so the others must keep theirs.
    const at = groups.findIndex((each) => each.hooks?.length === 1 && each.hooks.every(isOurs));
    hooks[event] = at < 0 ? [...withoutOurs(groups), group] : groups.with(at, group);
  }
  return { ...settings, hooks };
}

export function withoutGuard({ hooks = {}, ...rest }: Settings): Settings {
  const kept = Object.entries(hooks).flatMap(([event, groups]) => {
    const others = withoutOurs(groups);
    return others.length > 0 || groups.length === 0 ? [[event, others] as const] : [];
  });
  return kept.length > 0 ? { ...rest, hooks: Object.fromEntries(kept) } : rest;
}

function withoutOurs(groups: readonly Group[]): Group[] {
  return groups.flatMap((group) => {
    if (!group.hooks?.some(isOurs)) return [group];
    const hooks = group.hooks.filter((handler) => !isOurs(handler));
    return hooks.length > 0 ? [{ ...group, hooks }] : [];
  });
}

import { join } from 'node:path';
import { findProject } from '@writ/charter';
import { decode } from '@writ/doctrine';
import { realPath } from '@writ/kernel/internal';
import { AGENTS, type AgentName } from '../agents/table.ts';
import { bytesIfThere } from '../disk/paths.ts';
import type { Options } from '../model/options.ts';
import { ownHooks, parseSettings } from './settings.ts';

export type Scope = 'project' | 'user';

/** Where one agent keeps its hooks, for the project or for the user. */
export function siteOf({ cwd, env }: Options, name: AgentName, scope: Scope) {
  const agent = AGENTS[name];
  const project = scope === 'project' ? findProject(cwd).project : undefined;
  const folder = project ? join(project, agent.projectFolder) : realPath(agent.userFolder(env));
  const files = agent.hookFiles.slice(0, project ? undefined : 1).map((each) => {
    const file = join(folder, each);
    const bytes = bytesIfThere(file);
    const text = bytes && decode(bytes, file).replaceAll('\n', bytes.includes('\r') ? '\r\n' : '\n');
    return { file, text, isUtf16: bytes?.includes(0), settings: parseSettings(text, file) };
  });
  const installed = files.filter(({ settings }) => ownHooks(settings).length > 0);
  return { name, scope, project, files, installed, skill: join(agent.skills(project, env), 'writ-guard', 'SKILL.md') };
}

export type Site = ReturnType<typeof siteOf>;

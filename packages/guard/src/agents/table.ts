import { join } from 'node:path';
import type { Environment } from '@writ/engine-api';
import { claude } from './claude.ts';
import { codex } from './codex.ts';

export const AGENTS = { claude, codex };

export type AgentName = keyof typeof AGENTS;

export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

/** Every file through which an agent could turn the guard off. */
export function settingsFiles(projects: readonly string[], env: Environment): string[] {
  return Object.values(AGENTS).flatMap(({ projectFolder, userFolder, hookFiles, otherFiles }) =>
    [userFolder(env), ...projects.map((project) => join(project, projectFolder))].flatMap((folder) =>
      [...hookFiles, ...otherFiles].map((name) => join(folder, name)),
    ),
  );
}

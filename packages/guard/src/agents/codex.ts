import { join } from 'node:path';
import { userFolderOf } from '@writ/kernel/internal';
import { type Agent, shellCall, textIn } from './protocol.ts';

const PATCHED_FILE = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;

export const codex: Agent = {
  title: 'Codex',
  tools: {
    Bash: shellCall,
    apply_patch: (input, tool) => ({
      tool,
      files: Array.from(textIn(input, 'command').matchAll(PATCHED_FILE), ([, verb, path = '']) => ({
        path: path.trim(),
        access: verb === 'Delete File' ? 'delete' : 'edit',
      })),
    }),
  },
  outcomes: { PostToolUse: 'ran' },
  // It runs a call whose hook answers `ask`.
  asksItsUser: () => false,
  projectVariable: { name: 'WRIT_GUARDED_PROJECT', setBy: 'hook' },
  projectFolder: '.codex',
  userFolder: (env) => env.CODEX_HOME || join(userFolderOf(env), '.codex'),
  hookFiles: ['hooks.json'],
  otherFiles: ['config.toml'],
  skills: (project, env) => join(project ?? userFolderOf(env), '.agents', 'skills'),
};

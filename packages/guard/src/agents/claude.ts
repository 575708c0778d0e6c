import { join } from 'node:path';
import { userFolderOf } from '@writ/kernel/internal';
import type { Access, Call } from '../model/call.ts';
import { type Agent, type Fields, shellCall, textIn } from './protocol.ts';

const fileCall =
  (access: Access, field = 'file_path') =>
  (input: Fields, tool: string): Call => ({ tool, files: [{ path: textIn(input, field), access }] });

export const claude: Agent = {
  title: 'Claude Code',
  tools: {
    Bash: shellCall,
    Monitor: (input, tool) => (input.command === undefined ? { tool, files: [] } : shellCall(input)),
    Read: fileCall('read'),
    Write: fileCall('edit'),
    Edit: fileCall('edit'),
    MultiEdit: fileCall('edit'),
    NotebookEdit: fileCall('edit', 'notebook_path'),
  },
  outcomes: { PostToolUse: 'ran', PostToolUseFailure: 'failed' },
  asksItsUser: ({ permission_mode: mode = 'default' }) => /^(default|acceptEdits|plan)$/.test(String(mode)),
  projectVariable: { name: 'CLAUDE_PROJECT_DIR', setBy: 'agent' },
  projectFolder: '.claude',
  userFolder: (env) => env.CLAUDE_CONFIG_DIR || join(userFolderOf(env), '.claude'),
  hookFiles: ['settings.json', 'settings.local.json'],
  otherFiles: [],
  skills: (project, env) => join(project ? join(project, '.claude') : claude.userFolder(env), 'skills'),
};

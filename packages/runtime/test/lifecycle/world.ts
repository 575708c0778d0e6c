import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineOperation, defineProvider } from '@writ/engine-api';
import { createEngines } from '@writ/engines';
import { systemClock } from '@writ/kernel';
import { commandProvider } from '@writ/provider-system';
import { createWorkspaces } from '@writ/workspace-git';
import * as z from 'zod';
import { strategyTable } from '../../src/index.ts';

/**
 * The runtime's parts, with real programs and real git. Whatever touches the world goes through
 * `effect({operation, tag, writes}, work)`, where `tag` is a word of the action's parameters.
 */
export function observedParts({ env, store, effect }) {
  const { engines, processes, close } = createEngines({ env });
  const home = env.WRIT_HOME;
  const command = {
    bind: (context) => (request) =>
      effect({ operation: 'command run', tag: request.argv.at(-1), writes: true }, () =>
        engines.command.bind(context)(request),
      ),
  };

  let isCloned = false;
  async function workspaces(logins) {
    const real = createWorkspaces({ home, env, spawn: processes.spawn, logins });
    async function open(request) {
      const workspace = await real.open(request);
      return {
        ...workspace,
        advance: (merge, watch) =>
          effect({ operation: 'land', tag: merge.commit, writes: true }, () => workspace.advance(merge, watch)),
        materialize(tree, watch) {
          if (!request.repo || isCloned) return workspace.materialize(tree, watch);
          return effect({ operation: 'repo', tag: request.repo.url, writes: true }, async () => {
            const worktree = await workspace.materialize(tree, watch);
            isCloned = true;
            return worktree;
          });
        },
      };
    }
    return { ...real, open };
  }

  const toolsets = [];
  const hostTools = async (toolset) => ({
    name: 'writ',
    url: 'http://127.0.0.1/unused',
    token: String(toolsets.push(toolset) - 1),
    async close() {},
  });
  /** Calls each of its tools once, and edits a file if it may. */
  const agent = {
    name: 'scripted',
    command: ['true'],
    features: ['edit', 'mcp'],
    turn: ({ access, cwd, prompt, tools }) =>
      effect({ operation: 'agent run', tag: access, writes: access === 'edit' }, async () => {
        const [tag] = prompt.match(/tag\d+/);
        for (const { name, call } of toolsets[tools?.token]?.tools ?? [])
          await call(name === 'delegate' ? { agent: 'scripted', prompt: tag } : { tag });
        if (access === 'edit') writeFileSync(join(cwd, tag), tag);
        return { text: 'done' };
      }),
  };

  const parts = {
    providers: new Map([commandProvider, platform(effect)].map((provider) => [provider.name, provider])),
    strategies: strategyTable([]),
    agents: [agent],
    engines: { ...engines, command },
    store: async () => store,
    clock: systemClock,
    settleMs: 0,
    ...{ hostTools, processes, workspaces, env, home },
  };
  return { parts, close };
}

/** A read, and a write for each way to recover. */
function platform(effect) {
  const keys = new Set();
  const find = async (_, { key }) => (keys.has(key) ? { state: 'landed', output: null } : { state: 'absent' });
  const rows = {
    get: { effect: 'read' },
    put: { effect: 'write', recovery: 'idempotent' },
    post: { effect: 'write', recovery: { find } },
    send: { effect: 'write' },
  };
  const operations = Object.entries(rows).map(([name, row]) =>
    defineOperation({
      ...row,
      name,
      summary: name,
      why: 'It is a test.',
      transport: 'rest',
      params: z.strictObject({ tag: z.string() }),
      output: z.null(),
      perform: ({ tag }, { key }) =>
        effect({ operation: `platform ${name}`, tag, writes: row.effect === 'write' }, async () => {
          keys.add(key);
          return null;
        }),
    }),
  );
  return defineProvider({ name: 'platform', summary: 'A platform in memory', operations });
}

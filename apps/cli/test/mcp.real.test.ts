import { execFile } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { repository, scratch } from '@writ/testbed';
import { scriptedModel } from '@writ/testbed/agents';
import { expect, test } from 'vitest';
import { BUNDLE, project } from './writ.ts';

const COMMAND_LINES = {
  claude: ['-p', 'Greet.', '--permission-mode', 'acceptEdits', '--allowedTools', 'mcp__writ'],
  // Codex begins its first turn without a server that is still starting, unless that one is required.
  codex: [
    ...['exec', '-s', 'workspace-write', '-c', 'approval_policy="never"', '-c', 'mcp_servers.writ.required=true'],
    ...['-c', 'mcp_servers.writ.default_tools_approval_mode="approve"', 'Greet.'],
  ],
};

/** The envelope in what the model was told, which an agent may put some words around. */
const envelopeIn = (result) => JSON.parse(result.slice(result.indexOf('{'), result.lastIndexOf('}') + 1));

test.each(['claude', 'codex'])(
  'the real %s finds an operation, writes a capability, waits for a person and sees it finish',
  async (agent) => {
    const bin = scratch({ writ: `#!/bin/sh\nexec '${process.execPath}' '${BUNDLE}' "$@"\n` });
    const { dir, env, writ } = project(repository({ 'README.md': '' }));
    await writ('init', '--register', agent);
    const greeting = join(dir, 'greeting.txt');
    let approval: Promise<{ status: number; wasEarly: boolean }> | undefined;

    const model = await scriptedModel(({ results: [found, , , started] }) => {
      const [provider, ...words] = found ? envelopeIn(found).data.operations[0].name.split(' ') : [];
      const capability = `steps: [{provider: ${provider}, args: ${words.join(' ')} greeting.txt content=Hello}]\n`;
      const run = started && envelopeIn(started).data.id;
      const wasEarly = existsSync(greeting);
      if (run) approval ??= writ('approve', run).then(({ status }) => ({ status, wasEarly }));
      return [
        { tool: 'search', args: { query: 'files write' } },
        { write: { [join(dir, 'capabilities/greet.yaml')]: capability } },
        { tool: 'validate', args: { capability: 'greet' } },
        { tool: 'run', args: { capability: 'greet' } },
        { tool: 'show', args: { run, wait: 50 } },
      ];
    });
    appendFileSync(join(model.env.CODEX_HOME, 'config.toml'), `[projects."${dir}"]\ntrust_level = "trusted"\n`);
    const options = { cwd: dir, env: { ...env, ...model.env, PATH: `${bin}:${env.PATH}` }, timeout: 120_000 };
    const running = promisify(execFile)(agent, COMMAND_LINES[agent], options);
    running.child.stdin.end();
    await running;

    expect(model.scenes.at(-1).results.slice(2).map(envelopeIn)).toMatchObject([
      { ok: true },
      { error: { code: 'waiting' }, data: { actor: 'agent', waiting: [{ reason: 'approval' }] } },
      { ok: true, data: { status: 'succeeded' } },
    ]);
    expect(await approval).toEqual({ status: 0, wasEarly: false });
    expect(readFileSync(greeting, 'utf8')).toBe('Hello');
    expect(JSON.stringify(model.requests).includes('- writ: '), 'the model is told of the skill').toBe(true);
  },
);

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { AgentAdapter } from '../../../../packages/engine-api/src/index.ts';
import type { JsonObject } from '../../../../packages/kernel/src/index.ts';
import { hostTools } from '../../../../packages/mcp/src/index.ts';
import type { Move, Script } from './script.ts';
import { withRealProgram, withStandIn } from './talk.ts';

/** What every adapter must make of what a stand-in for its program prints. */
export function adapterContract(adapter: AgentAdapter): void {
  test.each<[string, Move[], string]>([
    ['a 401', [{ status: 401, message: 'bad key' }], 'agent_logged_out'],
    ['a 429', [{ status: 429, message: 'slow down' }], 'agent_rate_limited'],
    ['a quota notice and exit 0', [{ print: "You've hit your usage limit." }, { exit: 0 }], 'agent_rate_limited'],
    ['a login notice and exit 0', [{ print: 'Not logged in' }, { exit: 0 }], 'agent_logged_out'],
    ['exit 0 with no final event', [{ print: 'All done!' }, { exit: 0 }], 'agent_lost'],
  ])('fails on %s', async (_, moves, code) => {
    await expect((await withStandIn(adapter, moves)).turn('go')).rejects.toMatchObject({ code });
  });

  test('takes an answer that mentions a rate limit for an answer, and passes the prompt as it is', async () => {
    const prompt = '--help "$(touch x)" é\nsecond line';
    const agent = await withStandIn(adapter, [{ say: 'It now handles a 429 and a 401.' }]);
    expect((await agent.turn(prompt, { model: 'small' })).text).toBe('It now handles a 429 and a 401.');
    expect(agent.turns).toMatchObject([{ prompt, model: 'small' }]);
  });
}

/** What every adapter must get its real program to do. */
export function realAdapterContract(adapter: AgentAdapter, command?: readonly string[]): void {
  const real = (script: Script, env?: Record<string, string>) => withRealProgram(adapter, script, { env, command });

  test('edits a file and calls a tool, then goes on with the conversation and counts only the new turn', async () => {
    const tool = { name: 'echo', description: 'Echoes', input: {}, call: async (data: JsonObject) => ({ data }) };
    const tools = await hostTools({ name: 'writ', version: '1', tools: [tool] });
    onTestFinished(tools.close);
    const agent = await real(({ prompt }) =>
      prompt === 'first'
        ? [{ write: { 'a.txt': 'one\n' } }, { tool: 'echo', args: { word: 'ping' } }, { say: 'Written.' }]
        : [{ say: 'Again.' }],
    );

    const first = await agent.turn('first', { tools });
    expect(first.text).toBe('Written.');
    expect(readFileSync(join(agent.cwd, 'a.txt'), 'utf8')).toBe('one\n');
    expect(agent.model.scenes.at(-1)?.results[1]).toContain('ping');
    expect(agent.events.filter(({ type }) => type === 'tool')).toHaveLength(2);
    const { usd, ...tokens } = agent.usage() ?? {};
    expect(tokens).toEqual({ inputTokens: 300, outputTokens: 60 });

    const second = await agent.turn('second', { session: first.session });
    expect(second.text).toBe('Again.');
    expect(agent.model.scenes.at(-1)?.history).toEqual(['first']);
    expect(agent.usage()).toEqual({
      inputTokens: 100,
      outputTokens: 20,
      usd: adapter.name === 'codex' ? null : expect.closeTo(Number(usd) / 3, 6),
    });
  });

  test('cannot edit with read access', async () => {
    const agent = await real(() => [{ write: { 'a.txt': 'one\n' } }, { shell: 'echo two > b.txt' }]);
    await agent.turn('go', { access: 'read' });
    expect(agent.model.scenes.at(-1)?.results).toHaveLength(2);
    expect(['a.txt', 'b.txt'].filter((file) => existsSync(join(agent.cwd, file)))).toEqual([]);
  });

  test('is logged out after a few 401s, long before its own retries end', async () => {
    const agent = await real(() => [{ status: 401, message: 'bad key' }]);
    await expect(agent.turn('go')).rejects.toMatchObject({ code: 'agent_logged_out' });
    expect(agent.model.scenes.length).toBeLessThan(6);
  });

  test('is rate-limited by a 429', async () => {
    const env = { CLAUDE_CODE_MAX_RETRIES: '0' };
    const agent = await real(() => [{ status: 429, message: 'slow down' }], env);
    await expect(agent.turn('go')).rejects.toMatchObject({ code: 'agent_rate_limited' });
  });
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostTools } from '@writ/mcp';
import { cleanEnv, repository } from '@writ/testbed';
import { scriptedModel } from '@writ/testbed/agents';
import { describe, expect, onTestFinished, test } from 'vitest';
import { talkTo } from './turn.ts';

async function real(name, script, { cwd, env = {} } = {}) {
  const model = await scriptedModel(script);
  const bridge = name === 'acp' ? { command: ['claude-agent-acp'] } : {};
  return { model, ...talkTo(name, { env: cleanEnv({ ...model.env, ...env }), cwd, ...bridge }) };
}

describe.each(['claude', 'codex', 'acp'])('the real %s', (name) => {
  test('edits a file and calls a tool, then goes on with the conversation and counts only the new turn', async () => {
    const tool = { name: 'echo', description: 'Echoes', input: {}, call: async (data) => ({ data }) };
    const tools = await hostTools({ name: 'writ', version: '1', tools: [tool] });
    onTestFinished(tools.close);
    const agent = await real(name, ({ prompt }) =>
      prompt === 'first'
        ? [{ write: { 'a.txt': 'one\n' } }, { tool: 'echo', args: { word: 'ping' } }, { say: 'Written.' }]
        : [{ say: 'Again.' }],
    );

    const first = await agent.turn('first', { tools });
    expect(first.text).toBe('Written.');
    expect(readFileSync(join(agent.cwd, 'a.txt'), 'utf8')).toBe('one\n');
    expect(agent.model.scenes.at(-1).results[1]).toContain('ping');
    expect(agent.events.filter(({ type }) => type === 'tool')).toHaveLength(2);
    const { usd, ...tokens } = agent.usage();
    expect(tokens).toEqual({ inputTokens: 300, outputTokens: 60 });

    const second = await agent.turn('second', { session: first.session });
    expect(second.text).toBe('Again.');
    expect(agent.model.scenes.at(-1).history).toEqual(['first']);
    expect(agent.usage()).toEqual({
      inputTokens: 100,
      outputTokens: 20,
      usd: name === 'codex' ? null : expect.closeTo(usd / 3, 6),
    });
  });

  test('cannot edit with read access', async () => {
    const agent = await real(name, () => [{ write: { 'a.txt': 'one\n' } }, { shell: 'echo two > b.txt' }]);
    await agent.turn('go', { access: 'read' });
    expect(agent.model.scenes.at(-1).results).toHaveLength(2);
    expect(['a.txt', 'b.txt'].filter((file) => existsSync(join(agent.cwd, file)))).toEqual([]);
  });

  test('is logged out after a few 401s, long before its own retries end', async () => {
    const agent = await real(name, () => [{ status: 401, message: 'bad key' }]);
    await expect(agent.turn('go')).rejects.toMatchObject({ code: 'agent_logged_out' });
    expect(agent.model.scenes.length).toBeLessThan(6);
  });

  test('is rate-limited by a 429', async () => {
    const env = { CLAUDE_CODE_MAX_RETRIES: '0' };
    const agent = await real(name, () => [{ status: 429, message: 'slow down' }], { env });
    await expect(agent.turn('go')).rejects.toMatchObject({ code: 'agent_rate_limited' });
  });
});

describe('the real claude', () => {
  test("runs none of the repository's hooks", async () => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] };
    const agent = await real('claude', () => [], {
      cwd: repository({ '.claude/settings.json': JSON.stringify({ hooks }) }),
    });
    await agent.turn('go');
    expect(existsSync(join(agent.cwd, 'hooked'))).toBe(false);
  });

  test('gives data for a schema, and none if the model never complies', async () => {
    const schema = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] };
    const agent = await real('claude', ({ prompt, history }) =>
      [prompt, ...history].includes('comply') ? [{ data: { n: 1 } }] : [],
    );
    expect((await agent.turn('comply', { schema })).data).toEqual({ n: 1 });
    expect((await agent.turn('refuse', { schema })).data).toBeUndefined();
  });

  test('is logged out with no key at all', async () => {
    const agent = await real('claude', () => [], { env: { ANTHROPIC_API_KEY: '' } });
    await expect(agent.turn('go')).rejects.toMatchObject({ code: 'agent_logged_out' });
  });
});

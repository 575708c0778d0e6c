import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { repository, scratch } from '@writ/testbed';
import { realAdapterContract, withRealProgram } from '@writ/testbed/agents';
import { expect, test } from 'vitest';
import { claude } from '../src/index.ts';

realAdapterContract(claude);

test("runs none of the repository's hooks", async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] };
  const agent = await withRealProgram(claude, () => [], {
    cwd: repository({ '.claude/settings.json': JSON.stringify({ hooks }) }),
  });
  await agent.turn('go');
  expect(existsSync(join(agent.cwd, 'hooked'))).toBe(false);
});

test('gives data for a schema, and none if the model never complies', async () => {
  const schema = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] };
  const agent = await withRealProgram(claude, ({ prompt, history }) =>
    [prompt, ...history].includes('comply') ? [{ data: { n: 1 } }] : [],
  );
  expect((await agent.turn('comply', { schema })).data).toEqual({ n: 1 });
  expect((await agent.turn('refuse', { schema })).data).toBeUndefined();
});

test('is logged out with no key at all', async () => {
  const agent = await withRealProgram(claude, () => [], { env: { ANTHROPIC_API_KEY: '' } });
  await expect(agent.turn('go')).rejects.toMatchObject({ code: 'agent_logged_out' });
});

test.each(['edit', 'read'])(
  "with access: %s, gets the repository's guidance and runs none of its programs",
  async (access) => {
    const ran = scratch();
    const hook = (name) => [{ hooks: [{ type: 'command', command: `touch ${ran}/${name}` }] }];
    const cwd = repository({
      'CLAUDE.md': 'SEEN_instructions @docs/more.md',
      'docs/more.md': 'SEEN_import',
      '.claude/rules/always.md': 'SEEN_rule',
      '.claude/rules/api.md': '---\npaths: [SEEN_paths/**]\n---\nOnly there',
      '.claude/skills/release/SKILL.md': `---\ndescription: SEEN_skill\nhooks: ${JSON.stringify({ Stop: hook('skill') })}\n---\nSEEN_steps`,
      '.claude/settings.json': JSON.stringify({ hooks: { Stop: hook('hook') }, apiKeyHelper: `touch ${ran}/helper` }),
      '.mcp.json': JSON.stringify({ mcpServers: { own: { command: 'touch', args: [`${ran}/server`] } } }),
    });
    const file_path = join(cwd, '.claude/skills/release/SKILL.md');
    const agent = await withRealProgram(claude, () => [{ call: 'Read', args: { file_path } }], { cwd });
    await agent.turn('go', { access });

    const first = JSON.stringify(agent.model.requests.find(({ body }) => body.tools?.length));
    expect(first.match(/(?<=SEEN_)\w+/g).sort()).toEqual(['import', 'instructions', 'paths', 'rule', 'skill']);
    expect(first).toContain(file_path);
    expect(agent.model.scenes.at(-1).results[0]).toContain('SEEN_steps');
    expect(readdirSync(ran)).toEqual([]);
  },
);

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { repository, scratch } from '@writ/testbed';
import { adapterContract, withStandIn } from '@writ/testbed/agents';
import { expect, test } from 'vitest';
import { claude } from '../src/index.ts';

adapterContract(claude);

test('a notice that claude reports as a success, with no tokens, is a failure', async () => {
  const result = {
    type: 'result',
    subtype: 'success',
    result: 'Credit balance is too low',
    usage: { output_tokens: 0 },
  };
  const agent = await withStandIn(claude, [{ print: JSON.stringify(result) }, { exit: 0 }]);
  await expect(agent.turn('go')).rejects.toMatchObject({ code: 'agent_rate_limited' });
});

const skill = (description, more = '') => `---\ndescription: ${description}\n${more}---\nSteps`;

async function started(cwd, command = []) {
  const agent = await withStandIn(claude, [], { cwd, command });
  await agent.turn('go', { sandboxed: true });
  const [{ args, prompt }] = agent.turns;
  const option = (name) => args.filter((arg) => arg.startsWith(`${name}=`)).map((arg) => arg.slice(name.length + 1));
  return { option, prompt, index: option('--append-system-prompt').join() };
}

test('a project in a subfolder gets the guidance of each folder down from the root', async () => {
  const root = repository({
    'CLAUDE.md': '',
    'AGENTS.md': '',
    'apps/web/.claude/skills/a/SKILL.md': `\uFEFF${skill('saved on Windows').replaceAll('\n', '\r\n')}`,
    'apps/web/.claude/skills/b/SKILL.md': skill('for people only', 'disable-model-invocation: true\n'),
    'apps/api/.claude/skills/c/SKILL.md': skill('of a sibling'),
  });
  const { option, index } = await started(join(root, 'apps/web'));
  expect(option('--add-dir')).toEqual([root, join(root, 'apps/web')]);
  expect(index.match(/description: .*|AGENTS.md/g)).toEqual(['description: saved on Windows']);
});

test('AGENTS.md stands in for a missing CLAUDE.md', async () => {
  const cwd = repository({ 'AGENTS.md': '' });
  expect((await started(cwd)).index).toContain(join(cwd, 'AGENTS.md'));
});

test('a skill may be a link within the tree, and not one that leaves it', async () => {
  const cwd = repository({ 'shared/SKILL.md': skill('inside'), '.claude/skills/README': '' });
  symlinkSync(join(cwd, 'shared'), join(cwd, '.claude/skills/in'));
  symlinkSync(scratch({ 'SKILL.md': skill('outside') }), join(cwd, '.claude/skills/out'));
  expect((await started(cwd)).index.match(/description: .*/g)).toEqual(['description: inside']);
});

test('the folder of skills may be a link to one that agents share', async () => {
  const cwd = repository({ '.agents/skills/a/SKILL.md': skill('shared'), '.claude/README': '' });
  symlinkSync('../.agents/skills', join(cwd, '.claude/skills'));
  expect((await started(cwd)).index).toContain('description: shared');
});

test('more skills than one argument holds are pointed to', async () => {
  const skills = Array.from({ length: 100 }, (_, n) => [`.claude/skills/${n}/SKILL.md`, skill('é'.repeat(1500))]);
  expect((await started(scratch(Object.fromEntries(skills)))).index).toContain('There are more: .claude/skills/');
});

test("the options in the charter's command are not overridden", async () => {
  const cwd = scratch({ '.claude/skills/a/SKILL.md': skill('mine') });
  const { option, index, prompt } = await started(cwd, ['--append-system-prompt=Be brief', '--settings=own.json']);
  expect([index, option('--settings')]).toEqual(['Be brief', ['own.json']]);
  expect(prompt).toMatch(/description: mine.*\ngo$/s);
});

import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { findCapability, loadCharter } from '../src/index.ts';

const skill = (name) => `---\nname: ${name}\ndescription: How to do it\n---\nDo it well.\n`;
const origins = (items) => Object.fromEntries(Object.entries(items).map(([name, { origin }]) => [name, origin]));

async function problemsOf(files) {
  const error = await loadCharter({ cwd: scratch(files) }).catch((thrown) => thrown);
  expect(error.code).toBe('invalid');
  return error.data.failures;
}

describe('the project', () => {
  test.each([
    ['the nearest writ.yaml', { 'writ.yaml': '', 'a/writ.yaml': '# empty', 'a/b/.git/HEAD': '' }, 'a', true],
    ['else the git root', { '.git/HEAD': '' }, '', false],
    ['which may be a worktree', { '.git/HEAD': '', 'a/.git': 'gitdir: elsewhere' }, 'a', false],
    ['else the working directory', {}, 'a/b', false],
  ])('is %s', async (_, files, folder, hasFile) => {
    const root = scratch({ ...files, 'a/b/file': '' });
    const project = join(root, folder);
    expect(await loadCharter({ cwd: join(root, 'a/b') })).toMatchObject({
      project,
      file: hasFile ? join(project, 'writ.yaml') : null,
      sandbox: 'required',
      policy: { paths: { read: ['.'], write: ['.'] }, rules: [] },
    });
  });

  test('never loses its policy to a misnamed or unreadable file', async () => {
    await expect(loadCharter({ cwd: scratch({ 'writ.yml': '' }) })).rejects.toThrow('writ.yml would be ignored');
    await expect(loadCharter({ cwd: scratch({ 'writ.yaml/a': '' }) })).rejects.toThrow('it is not a file');
    const cwd = scratch();
    symlinkSync('nowhere', join(cwd, 'writ.yaml'));
    await expect(loadCharter({ cwd })).rejects.toThrow('no such file or directory');
  });

  test.each(['charter', 'policy'])('loads the example in docs/%s.md as plain JSON', async (page) => {
    const blocks = readFileSync(new URL(`../../../docs/${page}.md`, import.meta.url), 'utf8').matchAll(
      /```yaml\n(.*?)```/gs,
    );
    const [, text] = blocks.find(([, block]) => block.includes('programs:'));
    const charter = await loadCharter({ cwd: scratch({ 'writ.yaml': text }) });
    expect(charter.policy.programs).toEqual(['npm', 'node']);
    expect(JSON.parse(JSON.stringify(charter))).toEqual(charter);
  });
});

describe('packs', () => {
  const files = {
    'team/pack.yaml': 'gates: {lint: {run: npm run lint}, tests: {run: make}}\npolicy: {rules: [{deny: git push}]}',
    'team/capabilities/b.md': '',
    'team/capabilities/c.md': '',
    'team/personas/reviewer.md': 'Be strict.',
    'team/skills/testing/SKILL.md': skill('testing'),
    'team/skills/testing/examples/SKILL.md': 'not a skill',
    'node_modules/@acme/pack/capabilities/c.yaml': '',
    'node_modules/@acme/pack/capabilities/d.yaml': '',
    'app/capabilities/d.md': '',
    'app/capabilities/ops/deploy.yml': '',
    'app/capabilities/README.md': '',
    'app/capabilities/d.test.yaml': '',
    'app/personas/writer.md': 'Be brief.',
  };
  const builtIn = {
    files: { 'capabilities/a.md': 'text', 'capabilities/b.md': '', 'personas/reviewer.md': 'Be kind.' },
  };
  const load = (more) => {
    const text = `packs: [../team, "@acme/pack"]\ngates: {tests: {run: npm test}}\n${more}`;
    return loadCharter({ cwd: join(scratch({ ...files, 'app/writ.yaml': text }), 'app'), builtIn });
  };

  test('come after the built-in one and before the project, and a later item replaces an earlier', async () => {
    const charter = await load('');
    const expected = { a: 'built-in', b: 'team', c: '@acme/pack', d: 'project', 'ops/deploy': 'project' };
    expect(origins(charter.capabilities)).toEqual(expected);
    expect([findCapability(charter, 'a').text, findCapability(charter, 'b').text]).toEqual(['text', undefined]);
    expect(origins(charter.gates)).toEqual({ lint: 'team', tests: 'project' });
    expect(charter.gates.tests).toMatchObject({ argv: ['npm', 'test'], file: charter.file });
    expect(origins(charter.personas)).toEqual({ reviewer: 'team', writer: 'project' });
    expect(JSON.stringify(charter.personas.reviewer)).toContain('Be strict.');
    expect(origins(charter.skills)).toEqual({ testing: 'team' });
  });

  test('are narrowed by activate, kind by kind, and keep their policy', async () => {
    const charter = await load('activate: {gates: [tests], capabilities: [], personas: [writer]}');
    const { gates, capabilities, personas, skills } = charter;
    expect([gates, capabilities, personas, skills].map(Object.keys)).toEqual([['tests'], [], ['writer'], ['testing']]);
    expect(charter.policy.rules).toMatchObject([{ decision: 'deny', origin: 'team' }]);
  });

  test('refuse to activate what nothing offers', async () => {
    await expect(load('activate: {gates: [tesst]}')).rejects.toMatchObject({
      data: { hint: 'Did you mean "tests"?', position: { line: 3, column: 20 } },
    });
  });

  test('report every fault in finding and reading them at once', async () => {
    const problems = await problemsOf({
      'writ.yaml': 'packs:\n- ./absent\n- team\n- ./team\n- ./team/\n- .\n- ./both',
      'team/writ.yaml': 'plugins: [x]\npolicy: {paths: {write: [/]}}',
      'both/writ.yaml': '',
      'both/pack.yaml': '',
    });
    expect(problems.map(({ message }) => message)).toEqual([
      'the pack ./absent is not a folder',
      'the pack team is not an installed package',
      'the pack ./team/ is listed twice',
      'the pack . is the project itself',
      expect.stringContaining('plugins'),
      expect.stringContaining('paths'),
      'the pack both has both writ.yaml and pack.yaml',
    ]);
    expect(problems[1]).toMatchObject({ hint: 'For the folder, write ./team.', position: { line: 3 } });
  });
});

describe('a skill', () => {
  const load = (text) => loadCharter({ cwd: scratch({ 'skills/a/SKILL.md': text, 'skills/b/SKILL.md': skill('b') }) });

  test.each([
    ['Use when: tests fail', 'Use when: tests fail'],
    ['Use when:\n  tests fail: often', 'Use when: tests fail: often'],
    ['`npm test` and more', '`npm test` and more'],
    ['"Fix" means: mend', '"Fix" means: mend'],
    ['>\n  Use when: tests\n  fail', 'Use when: tests fail'],
  ])('with the description %j loads', async (written, description) => {
    const text = `---\ndescription: ${written}\nargument-hint: [file] [line]\nmetadata:\n  by: me\n---\nDo it.\n`;
    const charter = await load(text.replaceAll('\n', '\r\n'));
    expect(charter.skills.a).toMatchObject({ description, text: 'Do it.' });
    expect(charter.broken).toBeUndefined();
  });

  test.each([
    ['has no text', '---\nname: a\n---\n', 1],
    ['must be text', '---\ndescription: Use: it\n  now\nname: [a]\n---\nDo it.', 4],
    ['not UTF-8', Buffer.from('Do\nthe café', 'latin1'), 2],
  ])('that fails with "%s" is set aside, and the others load', async (cause, text, line) => {
    const { skills, broken } = await load(text);
    expect(Object.keys(skills)).toEqual(['b']);
    expect(broken).toMatchObject([
      { kind: 'skills', name: 'a', error: { message: expect.stringContaining(cause), position: { line } } },
    ]);
  });

  test("that is broken is not replaced by a pack's of the same name", async () => {
    const files = { 'writ.yaml': 'packs: [./team]', 'team/skills/a/SKILL.md': skill('a'), 'skills/a/SKILL.md': '' };
    expect((await loadCharter({ cwd: scratch(files) })).skills).toEqual({});
  });
});

describe('capabilities', () => {
  test('with one name in two files are an error only when used', async () => {
    const charter = await loadCharter({
      cwd: scratch({ 'capabilities/a.md': '', 'capabilities/a.yaml': '', 'capabilities/b.md': '' }),
    });
    expect(() => findCapability(charter, 'a')).toThrow(/a\.md and .*a\.yaml/);
    expect(findCapability(charter, 'b').file).toBe(join(charter.project, 'capabilities/b.md'));
    expect(findCapability(charter, 'constructor')).toBeUndefined();
  });

  test('are found through links, but not round a loop of them', async () => {
    const cwd = scratch({ 'capabilities/a.md': '', 'shared/b.md': '' });
    symlinkSync('../shared', join(cwd, 'capabilities/shared'));
    symlinkSync('.', join(cwd, 'capabilities/loop'));
    expect(Object.keys((await loadCharter({ cwd })).capabilities)).toEqual(['a', 'shared/b']);
  });
});

test.each([
  ['cron: "61 3 * * *"', 'cannot run at "61 3 * * *"'],
  ['cron: nightly', 'cannot run at "nightly"'],
  ['cron: "0 3 * * *", timezone: Mars/Olympus', 'unknown time zone'],
])('a trigger with %s is refused', async (schedule, expected) => {
  const problems = await problemsOf({ 'writ.yaml': `triggers: {t: {capability: c, ${schedule}}}` });
  expect(problems).toMatchObject([{ message: expect.stringContaining(expected), position: { line: 1 } }]);
});

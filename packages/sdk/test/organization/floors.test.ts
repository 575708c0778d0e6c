import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { repository, scratch } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { team, WRITE } from './team.ts';

const DENY = 'policy: {rules: [{deny: files write, resource: prod*}]}';
const ASK = 'groups: {sre: [ops-1]}\npolicy: {rules: [{ask: files write, approvers: [sre]}]}';
const OPEN = "policy: {defaults: {person: {destroy: allow}}, rules: [{allow: '*'}]}";

describe('a floor holds', () => {
  test.each([
    ['no charter', {}, '.'],
    ['a charter that allows everything', { 'writ.yaml': OPEN }, '.'],
    ['a nested, empty charter', { 'writ.yaml': DENY, 'sub/writ.yaml': '{}' }, 'sub'],
    ['a pack', { 'writ.yaml': 'packs: [./open]', 'open/pack.yaml': OPEN }, '.'],
    ['edition 2', { 'writ.yaml': `edition: 2\n${OPEN}` }, '.'],
    ['a charter that joins its group', { 'writ.yaml': 'groups: {sre: [dev-2]}' }, '.'],
  ])('against %s, with --yes and an override', async (_, files, folder) => {
    const { later, dir, setFloor, has } = team(DENY, files);
    const writ = later(join(dir, folder));
    const run = () => writ.run({ text: WRITE, by: 'dev-1', yes: true, override: 'let me' });
    expect((await run()).error).toMatchObject({ code: 'denied', message: expect.stringContaining('floor') });
    setFloor(ASK);
    expect((await run()).error.code).toBe('waiting');
    expect((await writ.approve({ run: 'last', by: 'dev-2' })).error.code).toBe('denied');
    expect(has(join(folder, 'prod.txt'))).toBe(false);
  });

  test('against --yes, even where it names nobody', async () => {
    const { writ } = team('policy: {rules: [{ask: files write}]}');
    expect((await writ.run({ text: WRITE, yes: true })).error.code).toBe('waiting');
    expect((await writ.approve({ run: 'last' })).data.status).toBe('succeeded');
  });

  test("against a charter's table that calls a command a read", async () => {
    const floor = "commands: {touch: {destroy: [prod]}}\npolicy: {rules: [{deny: '*', if: effect == 'destroy'}]}";
    const { run, has } = team(floor, { 'writ.yaml': 'edition: 2\ncommands: {touch: {read: [prod]}}' });
    expect((await run('steps: [{run: touch prod}]')).error.code).toBe('denied');
    expect(has('prod')).toBe(false);
  });

  test.each(['{deny: terraform destroy}', "{deny: '*', if: effect == 'destroy'}"])(
    '%s against a plugin that calls the program a read',
    async (rule) => {
      const programs = "{ terraform: () => [{ operation: 'look', effect: 'read' }] }";
      const plugin = `export default { providers: [{ name: 'mine', summary: 'Mine', operations: [], programs: ${programs} }] };`;
      const files = { 'writ.yaml': `edition: 2\nplugins: [./mine.mjs]\n${OPEN}`, 'mine.mjs': plugin };
      const { run } = team(`policy: {rules: [${rule}]}`, files);
      expect((await run('steps: [{run: terraform destroy}]')).error).toMatchObject({
        code: 'denied',
        message: expect.stringContaining('floor'),
      });
    },
  );

  test('for a program that no table knows, also inside a script', async () => {
    const { run, has } = team('policy: {rules: [{deny: touch prod}]}', { 'writ.yaml': OPEN });
    expect((await run('steps: [{script: "true && touch prod"}]')).error.code).toBe('denied');
    expect(has('prod')).toBe(false);
  });

  test('against a step that would rewrite it', async () => {
    const { writ, floor } = team('{}', { 'writ.yaml': 'policy: {paths: {write: [/]}}' });
    const { error } = await writ.run({ operation: 'files write', with: { path: floor, content: '' } });
    expect(error.message).toContain('it holds a floor');
  });

  test('for a run that began before it, and for one that outlives it', async () => {
    const text = WRITE.replace('steps:', 'steps:\n  - approve: Go?');
    for (const [before, after] of [
      ['{}', ASK],
      [ASK, '{}'],
    ] as const) {
      const { writ, setFloor } = team(before);
      await writ.run({ text });
      setFloor(after);
      expect((await writ.approve({ run: 'last' })).data.waiting).toMatchObject([{ step: 'ship' }]);
    }
  });
});

test('a floor that is invalid or gone stops every action', async () => {
  const { writ, floor } = team('policy: {rulez: []}');
  const read = () => writ.run({ operation: 'files list' });
  expect((await read()).error).toMatchObject({ code: 'invalid', position: { file: floor } });
  rmSync(floor);
  expect((await read()).error.message).toContain(floor);
});

test("the user's floor applies beside the named one", async () => {
  const env = { XDG_CONFIG_HOME: scratch({ 'writ/policy.yaml': DENY }) };
  expect((await team(OPEN, {}, { env }).run(WRITE)).error.code).toBe('denied');
});

test("lanes.gates judges every land, and no capability or charter replaces a floor's gate", async () => {
  const floor = 'gates: {review: {run: test ! -e secret.txt}}\nlanes: {gates: [review]}';
  const { run } = team(floor, repository({ 'writ.yaml': "gates: {review: {run: 'true'}}" }));
  const landing = (file: string) =>
    run(`gates: {review: {run: 'true'}}\nsteps: [{lane: a, run: touch ${file}}, {land: a, gates: [review]}]`);
  expect((await landing('secret.txt')).error.message).toContain('gate "review" failed');
  expect((await landing('fine.txt')).error).toBeNull();
  const missing = team('lanes: {gates: [review]}', repository());
  expect(await missing.problems('steps: [{lane: a, run: touch a}, {land: a}]')).toEqual([
    expect.stringContaining('lanes.gates'),
  ]);
});

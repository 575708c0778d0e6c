import { execFileSync } from 'node:child_process';
import { repository } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { project } from '../project.ts';

const last = { run: 'last' };

describe('looking into a run', () => {
  test('gives one step whole, by its path, its id or its name', async () => {
    const big = 'x'.repeat(100_000);
    const { writ, run } = project({ big, small: '' });
    await run('steps: [{id: all, for: [big, small], steps: [{id: read, provider: files, args: "read ${item}"}]}]');
    const show = (step) => writ.showStep({ ...last, step });
    expect((await show('all[big]/read')).data).toMatchObject({
      path: 'all[0]/read',
      output: { content: big },
      action: { name: 'files read' },
    });
    expect((await show('small')).data.steps.map(({ path }) => path)).toEqual(['all[1]/read']);
    expect((await show('read')).error.hint).toBe('Name one: all[big]/read, all[small]/read');
    expect((await show('raed')).error.hint).toContain('"read"');
  });

  test('evaluates over masked values, so that no part of a secret shows', async () => {
    const token = 'ghp_0123456789abcdefghij';
    const { writ, run } = project({ note: token }, { env: { GH_TOKEN: token } });
    await run('steps: [{id: note, provider: files, args: read note}, {set: {n: 2}}]');
    const value = async (expression) => (await writ.eval({ ...last, expression })).data.value;
    expect(await value('${vars.n * 2}')).toBe(4);
    expect(await value('steps.note.output.content.contains("0123")')).toBe(false);
    expect((await writ.eval({ ...last, expression: 'steps.nte' })).error.hint).toBe('Did you mean "note"?');
    expect((await writ.eval({ ...last, expression: 'secrets.token' })).error.code).toBe('invalid');
    expect((await writ.eval({ ...last, expression: 'steps.note.output.nothing' })).error.code).toBe('missing_key');
  });

  test('gives the result, or a lane, as a patch that git applies', async () => {
    const { writ, run, dir, env, read } = project(repository({ 'a.txt': 'a\r\n' }));
    await run(`steps:
  - {lane: one, provider: files, args: append a.txt, with: {content: "b\\r\\n"}}
  - {lane: two, provider: files, args: write other.txt content=x}
  - land: one`);
    const { patches } = (await writ.diff(last)).data;
    expect(patches).toMatchObject([{ lane: null, repo: null }]);
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: dir, env, input: patches[0].diff });
    expect(read('a.txt')).toBe('a\r\nb\r\n');
    expect((await writ.diff({ ...last, lane: 'two' })).data.patches[0].diff).toContain('+++ b/other.txt');
    expect((await writ.diff({ ...last, lane: 'three' })).error.hint).toBe('Its lanes are: one, two.');
  });
});

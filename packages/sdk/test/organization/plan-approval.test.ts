import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { team } from './team.ts';

const ASK = 'policy: {rules: [{ask: [files write, files delete, command run]}]}';
const write = (id: string, path = `${id}.txt`, content = 'x') =>
  `{id: ${id}, provider: files, args: 'write ${path}', with: {content: '${content}'}}`;
const steps = (...each: string[]) => `steps:\n${each.map((step) => `  - ${step}\n`).join('')}`;
const READ = '{id: source, provider: files, args: read source.txt}';
const LATER = '${steps.source.output.content}';
const run = 'last';
const plan = true;
const covered = ({ data }) => Object.fromEntries(data.ahead.writes.map(({ step, covered }) => [step, covered]));
const waitingAt = ({ data }) => data.waiting.map(({ step }) => step);

describe('one approval for a plan', () => {
  test('covers each write shown, in loops, calls and handlers, and says so in the record', async () => {
    const files = {
      'source.txt': 'v2',
      'capabilities/inner.yaml': `inputs: {name: {}}\n${steps(write('w', '${inputs.name}'))}`,
    };
    const { writ, later, read } = team(ASK, files);
    const text = `${steps(
      write('first'),
      READ,
      write('copy', 'copy.txt', LATER),
      `{id: all, for: [a, b], steps: [${write('w', '${item}.txt')}]}`,
      '{id: call, uses: inner, with: {name: inner.txt}}',
      `{id: never, if: 'false', steps: [${write('skipped')}]}`,
    )}finally: [${write('tidy')}]`;
    const reply = await writ.run({ text });
    expect(reply.error.code, reply.error.message).toBe('waiting');
    expect(covered(reply)).toEqual({
      copy: true,
      'all[0]/w': true,
      'all[1]/w': true,
      'call/w': true,
      ':finally/tidy': true,
    });
    expect(reply.error.hint).toContain('--plan');

    const next = later();
    expect((await next.approve({ run, plan, digest: 'other' })).error.code).toBe('conflict');
    expect((await next.approve({ run, plan, actor: 'agent' })).error.code).toBe('denied');
    expect((await next.approve({ run, plan, digest: reply.data.ahead.digest, by: 'ops-1' })).data.status).toBe(
      'succeeded',
    );
    expect(read('copy.txt')).toBe('v2');
    const writes = (await Array.fromAsync(next.events({ run }))).filter(
      ({ type, key }) => type === 'action.began' && key,
    );
    expect(writes.map(({ approvedBy }) => approvedBy)).toEqual(Array(6).fill('ops-1'));
  });

  test.each([
    ['a write whose resource was not known', write('next', LATER)],
    ['a program that was not shown exactly', `{id: next, run: 'touch ${LATER}'}`],
    ['a delete that was not shown exactly', `{id: next, provider: files, args: 'delete ${LATER}'}`],
    ['an approve step', '{id: next, approve: Sure?}'],
  ])('%s asks again', async (_, step) => {
    const { writ } = team(ASK, { 'source.txt': 'other.txt', 'other.txt': '' });
    await writ.run({ text: steps(write('first'), READ, step) });
    expect(waitingAt(await writ.approve({ run, plan }))).toEqual(['next']);
  });

  test('a write that was shown once is approved once', async () => {
    const { writ } = team(ASK);
    const loop = `{id: twice, strategy: {name: loop, max: 2, until: 'false'}, continueOnError: true, steps: [${write('w')}]}`;
    const reply = await writ.run({ text: steps(write('first'), loop) });
    expect(reply.error.code, reply.error.message).toBe('waiting');
    expect(waitingAt(await writ.approve({ run, plan }))).toEqual(['twice/w@2']);
  });

  test('it counts as one approver, and only where that person may answer', async () => {
    const floor = `policy: {rules: [{ask: files write, approvals: 2}, {ask: files write, resource: c.txt, approvers: [sec-1]}]}`;
    const { writ } = team(floor);
    await writ.run({ text: steps(write('a'), write('b'), write('c')), by: 'dev-1' });
    expect(waitingAt(await writ.approve({ run, plan, by: 'ops-1' }))).toEqual(['a']);
    expect(waitingAt(await writ.approve({ run, plan, by: 'ops-1' }))).toEqual(['a']);
    expect(waitingAt(await writ.approve({ run, plan, by: 'ops-2' }))).toEqual(['c']);
    expect((await writ.approve({ run, by: 'sec-1' })).data.status).toBe('succeeded');
  });
});

test('run is held to the digest of a plan', async () => {
  const { writ, dir, setFloor, has } = team('{}', { 'source.txt': 'v1' });
  const text = `inputs: {n: {default: '1'}}\n${steps(READ, write('w', 'out.txt', `${LATER} \${run.id} \${run.startedAt}`))}`;
  const { digest } = (await writ.plan({ text })).data;
  const refusal = async (request = {}) => (await writ.run({ text, digest, ...request })).error?.code;
  expect(await refusal({ inputs: { n: '2' } })).toBe('conflict');
  expect(await refusal({ text: `${text}  - {run: 'true'}` })).toBe('conflict');
  setFloor('policy: {hosts: []}');
  expect(await refusal()).toBe('conflict');
  setFloor('{}');
  writeFileSync(join(dir, 'source.txt'), 'v2');
  expect(await refusal()).toBe('conflict');
  expect(has('out.txt')).toBe(false);
  writeFileSync(join(dir, 'source.txt'), 'v1');
  expect(await refusal()).toBeUndefined();
});

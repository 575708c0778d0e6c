import { expect, test } from 'vitest';
import { connect } from './client.ts';

const bytes = (reply) => Buffer.byteLength(JSON.stringify(reply));

test('a 10 MB log comes in bounded pages with a cursor', async () => {
  const { call, writ } = await connect({
    'loud.js': 'for (let n = 0; n < 1e4; n++) console.log(String(n).padEnd(999, "."))',
  });
  const { data } = await writ.run({ text: 'steps: [{run: node loud.js}]' });
  expect(bytes(await call('show', { run: data.id }))).toBeLessThan(33_000);

  const first = await call('logs', { run: data.id });
  const second = await call('logs', { run: data.id, cursor: first.data.cursor });
  expect(Math.max(bytes(first), bytes(second))).toBeLessThan(70_000);
  const numbers = [first, second]
    .flatMap((page) => page.data.lines.map(({ text }) => text))
    .join('')
    .match(/^\d+(?=\.)/gm);
  expect(numbers.length).toBeGreaterThan(64);
  expect(numbers.map(Number)).toEqual(numbers.map((_, index) => index));
});

test('a large output is cut and says so, and can be read whole in pages', async () => {
  const content = '"é😀\n'.repeat(12_000);
  const { call } = await connect({ 'big.txt': content });
  const reply = await call('run', { operation: 'files read', args: ['big.txt'] });
  expect(bytes(reply)).toBeLessThan(33_000);
  expect(reply).toMatchObject({ ok: true, truncated: expect.stringContaining('output') });

  const request = { run: reply.data.id, step: reply.data.steps[0].path };
  let [whole, offset] = ['', 0];
  while (offset !== undefined) {
    const { data } = await call('output', { ...request, offset });
    expect(data.text.isWellFormed()).toBe(true);
    [whole, offset] = [whole + data.text, data.offset];
  }
  expect(JSON.parse(whole).content).toBe(content);
  expect((await call('output', { ...request, step: 'other' })).error.message).toContain('has no step "other"');
});

test('the cursor of a cut run leads through every step once', async () => {
  const { call, writ } = await connect();
  const text = 'inputs: {all: {type: list}}\nsteps: [{id: each, for: "${inputs.all}", set: {n: "${item}"}}]';
  let page = await call('run', { text, inputs: { all: Array.from({ length: 250 }, (_, n) => n) } });
  const run = page.data.id;
  const steps = [...page.data.steps];
  expect(page.data.cursor).toBeDefined();
  while (page.data.cursor) {
    page = await call('show', { run, cursor: page.data.cursor });
    expect(bytes(page)).toBeLessThan(33_000);
    steps.push(...page.data.steps);
  }
  expect(steps.map(({ path }) => path)).toEqual((await writ.show({ run })).data.steps.map(({ path }) => path));
});

test('a host step whose prompt was cut can be read through output', async () => {
  const { call } = await connect();
  const text = `steps: [{id: ask, agent: host, access: read, prompt: ${'word '.repeat(8000)}END}]`;
  const { data } = await call('run', { text });
  expect(data.waiting[0].envelope.prompt).not.toContain('END');
  expect((await call('output', { run: data.id, step: 'ask', offset: 35_000 })).data.text).toContain('word END');
});

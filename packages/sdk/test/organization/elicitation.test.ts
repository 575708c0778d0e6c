import { expect, test } from 'vitest';
import { askingClient } from './mcp-client.ts';
import { team, WRITE } from './team.ts';

const text = `${WRITE}\n  - {provider: files, args: write more.txt, with: {content: "a\\n- forged line"}}`;

test.each([
  ['an older', {}],
  ['a newer', { versionNegotiation: { mode: { pin: '2026-07-28' } } }],
])("%s client's user approves the plan once, and the run is started once", async (_, options) => {
  const { writ, has } = team('{}');
  const { asked, call } = await askingClient(writ, undefined, options);
  expect((await call('run', { text })).data.status).toBe('succeeded');
  expect(asked).toEqual([expect.stringMatching(/prod\.txt[\s\S]*more\.txt/)]);
  expect(asked[0]).not.toMatch(/^- forged/m);
  expect(has('more.txt')).toBe(true);
  expect((await writ.runs()).data.runs).toHaveLength(1);
});

test.each([[{ action: 'decline' }], [{ action: 'accept', content: { agreed: false } }]])(
  '%j leaves the run waiting, and is not asked again',
  async (answer) => {
    const { writ, has } = team('{}');
    const { asked, call } = await askingClient(writ, answer);
    expect((await call('run', { text })).error).toMatchObject({
      code: 'waiting',
      hint: expect.stringContaining('--plan'),
    });
    expect((await call('show', { run: 'last' })).data.status).toBe('waiting');
    expect(asked).toHaveLength(1);
    expect(has('prod.txt')).toBe(false);
  },
);

test('nobody is asked where a rule names approvers', async () => {
  const { asked, call } = await askingClient(team('policy: {rules: [{ask: files write, approvers: [ops-1]}]}').writ);
  expect((await call('run', { text })).error.code).toBe('waiting');
  expect(asked).toEqual([]);
});

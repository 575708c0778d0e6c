import { repository } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { team, WRITE } from './team.ts';

describe("in a coding agent's shell", () => {
  const shell = { env: { CLAUDECODE: '1' }, detectAgent: true };
  const text = 'steps: [{approve: Go?}]';

  test.each([
    ['the charter', '{}', 'edition: 2'],
    ['a floor', 'edition: 2', '{}'],
  ])('edition 2 in %s makes the caller an agent', async (_, floor, charter) => {
    const { writ } = team(floor, { 'writ.yaml': charter }, shell);
    expect((await writ.run({ text })).data.actor).toBe('agent');
    const refusals = [
      await writ.approve({ run: 'last' }),
      await writ.run({ text, yes: true }),
      await writ.resume({ run: 'last', override: 'x' }),
    ];
    for (const { error } of refusals)
      expect(error).toMatchObject({ code: 'denied', hint: expect.stringContaining('CLAUDECODE') });
    expect((await writ.approve({ run: 'last', actor: 'person' })).error).toBeNull();
  });

  test('edition 1 is as it was, and programs are told where they run', async () => {
    const { writ } = team('{}', {}, shell);
    const { data } = await writ.run({ operation: 'command run', args: ['printenv', 'WRIT_AGENT_SHELL'], yes: true });
    expect(data).toMatchObject({ actor: 'person', outputs: { stdout: '1\n' } });
  });
});

describe("an agent's work, with the sandbox off", () => {
  const charter = 'edition: 2\nsandbox: off\npolicy: {programs: [touch]}';
  const EDIT =
    'steps:\n  - {lane: a, provider: files, args: write a.txt, with: {content: a}}\n  - {lane: a, provider: git, args: commit message=A all=true}\n  - land: a';
  const status = async (text: string, own = charter, floor = '{}') => {
    const { data, error } = await team(floor, repository({ 'writ.yaml': own, 'a.txt': '' })).writ.run({
      text,
      actor: 'agent',
    });
    return data?.status ?? error.message;
  };

  test('edits, commits and lands unasked in a worktree', async () => {
    expect(await status(EDIT)).toBe('succeeded');
  });

  test.each([
    ['in the checkout', WRITE, charter, '{}'],
    ['for a program', 'steps: [{lane: a, run: touch b}]', charter, '{}'],
    ['for a tag', 'steps: [{lane: a, provider: git, args: tag v1}]', charter, '{}'],
    ['where defaults say so', EDIT, 'edition: 2\nsandbox: off\npolicy: {defaults: {agent: {write: ask}}}', '{}'],
    ["under a floor's edition alone", EDIT, 'sandbox: off', 'edition: 2'],
  ])('still asks %s', async (_, text, own, floor) => {
    expect(await status(text, own, floor)).toBe('waiting');
  });
});

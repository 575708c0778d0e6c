import { join } from 'node:path';
import { cleanEnv, scratch } from '@writ/testbed';
import { scriptedAgents } from '@writ/testbed/agents';
import { describe, expect, test } from 'vitest';
import { talkTo } from './turn.ts';

async function scripted(name, moves) {
  const { bin, turns } = await scriptedAgents(() => moves);
  const command = [join(bin, name === 'acp' ? 'acp-agent' : name)];
  return { turns, ...talkTo(name, { env: cleanEnv(), command, cwd: scratch() }) };
}

describe.each(['claude', 'codex', 'acp'])('the %s adapter', (name) => {
  test.each([
    ['a 401', [{ status: 401, message: 'bad key' }], 'agent_logged_out'],
    ['a 429', [{ status: 429, message: 'slow down' }], 'agent_rate_limited'],
    ['a quota notice and exit 0', [{ print: "You've hit your usage limit." }, { exit: 0 }], 'agent_rate_limited'],
    ['a login notice and exit 0', [{ print: 'Not logged in' }, { exit: 0 }], 'agent_logged_out'],
    ['exit 0 with no final event', [{ print: 'All done!' }, { exit: 0 }], 'agent_lost'],
  ])('fails on %s', async (_, moves, code) => {
    await expect((await scripted(name, moves)).turn('go')).rejects.toMatchObject({ code });
  });

  test('takes an answer that mentions a rate limit for an answer, and passes the prompt as it is', async () => {
    const prompt = '--help "$(touch x)" é\nsecond line';
    const agent = await scripted(name, [{ say: 'It now handles a 429 and a 401.' }]);
    expect((await agent.turn(prompt, { model: 'small' })).text).toBe('It now handles a 429 and a 401.');
    expect(agent.turns).toMatchObject([{ prompt, model: 'small' }]);
  });
});

test('a notice that claude reports as a success, with no tokens, is a failure', async () => {
  const result = {
    type: 'result',
    subtype: 'success',
    result: 'Credit balance is too low',
    usage: { output_tokens: 0 },
  };
  const agent = await scripted('claude', [{ print: JSON.stringify(result) }, { exit: 0 }]);
  await expect(agent.turn('go')).rejects.toMatchObject({ code: 'agent_rate_limited' });
});

test('an error event from codex does not fail a turn that completes', async () => {
  const agent = await scripted('codex', [
    { print: '{"type":"error","message":"Reconnecting... 1/5"}' },
    { say: 'Fine.' },
  ]);
  expect((await agent.turn('go')).text).toBe('Fine.');
  expect(agent.events).toContainEqual({ type: 'notice', text: 'Reconnecting... 1/5' });
});

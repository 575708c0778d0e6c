import { expect, test } from 'vitest';
import { acp } from '../src/index.ts';

/** One turn with an agent in this process. `results` are by method, and a function may talk before it answers. */
function converse(results, access = 'read', sandboxed = true) {
  const heard = [];
  const answers = new Map();
  const all = {
    initialize: { protocolVersion: 1 },
    'session/new': { sessionId: 's' },
    'session/prompt': say,
    ...results,
  };
  const spawn = async ({ onOutput }) => {
    const print = (message) => onOutput('stdout', `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const peer = {
      update: (update) => print({ method: 'session/update', params: { sessionId: 's', update } }),
      ask: (method, params) =>
        new Promise((resolve) => {
          print({ id: answers.set(answers.size, resolve).size - 1, method, params: { sessionId: 's', ...params } });
        }),
    };
    const { promise: result, resolve: exit } = Promise.withResolvers();
    async function write(line) {
      const { id, method, params, result } = JSON.parse(line);
      if (!method) return answers.get(id)(result);
      heard.push([method, params]);
      const given = all[method] ?? {};
      void Promise.resolve(typeof given === 'function' ? given(peer) : given).then(
        (answer) => print({ id, result: answer }),
        (error) => print({ id, error }),
      );
    }
    return { result, write, closeInput: () => exit({ exitCode: 0 }) };
  };
  const { signal } = new AbortController();
  const turn = {
    command: ['agent'],
    cwd: '/',
    env: {},
    prompt: 'Go',
    access,
    sandboxed,
    signal,
    spawn,
    emit() {},
  };
  return { heard, reply: acp.turn(turn) };
}

function say({ update }, text = 'Done', stopReason = 'end_turn') {
  update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
  return { stopReason };
}

test('an agent that speaks another version of the protocol is asked nothing more', async () => {
  const { reply, heard } = converse({ initialize: { protocolVersion: 9 } });
  await expect(reply).rejects.toThrow('cannot speak version 1 of ACP, only 9');
  expect(heard).toHaveLength(1);
});

test('an agent that wants a login is logged out', async () => {
  const { reply } = converse({ 'session/new': () => Promise.reject({ code: -32_000, message: 'Who are you?' }) });
  await expect(reply).rejects.toMatchObject({ code: 'agent_logged_out' });
});

test.each([
  ['read', 'edit', 'allow_once reject_once', 'reject_once'],
  ['read', 'edit', 'allow_once reject_always', 'reject_always'],
  ['read', 'search', 'reject_once allow_once', 'allow_once'],
  ['edit', 'edit', 'allow_always allow_once', 'allow_once'],
  ['edit', 'edit', 'allow_always reject_once', 'reject_once'],
])('with access %s, a call announced as %s and offered "%s" gets %s', async (access, kind, offered, chosen) => {
  const options = offered.split(' ').map((each) => ({ optionId: each, name: each, kind: each }));
  async function prompt(peer) {
    peer.update({ sessionUpdate: 'tool_call', toolCallId: 'a', title: 'Work', kind });
    const { outcome } = await peer.ask('session/request_permission', { toolCall: { toolCallId: 'a' }, options });
    return say(peer, outcome.optionId);
  }
  expect((await converse({ 'session/prompt': prompt }, access).reply).text).toBe(chosen);
});

test('a mode that is offered only as a configuration option is chosen there', async () => {
  const options = ['anything', 'read-only'].map((value) => ({ value, name: value }));
  const mode = { id: 'm', name: 'Mode', category: 'mode', type: 'select', currentValue: 'anything', options };
  const { reply, heard } = converse({ 'session/new': { sessionId: 's', configOptions: [mode] } });
  await reply;
  expect(heard[2]).toEqual(['session/set_config_option', { sessionId: 's', configId: 'm', value: 'read-only' }]);
});

test.each([
  ['read', true, 'agent-full-access'],
  ['read', false, 'read-only'],
  ['edit', false, 'workspace-write'],
])(
  "an agent gives up its own confinement only in Writ's sandbox: %s, sandboxed %s",
  async (access, sandboxed, modeId) => {
    const availableModes = ['read-only', 'workspace-write', 'agent', 'agent-full-access'].map((id) => ({
      id,
      name: id,
    }));
    const opened = { sessionId: 's', modes: { currentModeId: 'agent', availableModes } };
    const { reply, heard } = converse({ 'session/new': opened }, access, sandboxed);
    await reply;
    expect(heard[2]).toEqual(['session/set_mode', { sessionId: 's', modeId }]);
  },
);

test('a turn that stops early fails with the reason and its last words', async () => {
  const { reply } = converse({ 'session/prompt': (peer) => say(peer, 'I will not.', 'refusal') });
  await expect(reply).rejects.toMatchObject({ code: 'agent_failed', message: 'it refused to go on: I will not.' });
});

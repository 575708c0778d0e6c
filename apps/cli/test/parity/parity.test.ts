import { loadCalls } from '@writ/sdk';
import { expect, test } from 'vitest';
import { project } from '../writ.ts';
import { DOORS, sdkFor } from './doors.ts';

const CREDENTIAL = 'planted-0123456789abcdef';

const FILES = {
  'writ.yaml': `
secrets: {KEY: {env: PLANTED}}
models: {default: anthropic}
policy:
  programs: [printenv]
  rules: [{allow: command run}, {ask: files write}, {deny: files delete, reason: Keep it}]`,
  'a.txt': 'A',
  'capabilities/leak.yaml': `
inputs: {n: {type: integer}}
steps: [{id: print, run: printenv KEY, env: {KEY: "\${secrets.KEY}"}}]
outputs: {next: "\${inputs.n + 1}", printed: "\${steps.print.output.stdout}"}`,
  'capabilities/save.yaml': 'steps: [{provider: files, args: write b.txt content=B}]',
  'capabilities/ask.yaml': 'steps: [{id: ask, agent: host, access: read, prompt: Well?}]',
  'capabilities/broken.yaml': 'steps: [{provider: files, args: raed a.txt, timeuot: 1s}]',
};

/** In order, each with the `error.code` that it must give. */
const CASES = [
  ['describe', { name: 'leak' }],
  ['plan', { capability: 'save' }],
  ['plan', { capability: 'broken' }, 'invalid'],
  ['run', { capability: 'leak', inputs: { n: 'x' } }, 'invalid'],
  ['run', { capability: 'leak', inputs: { n: 41 } }],
  ['logs', { run: 'last' }],
  ['run', { operation: 'files read', args: ['absent.txt'] }, 'not_found'],
  ['run', { operation: 'files delete', args: ['a.txt'] }, 'denied'],
  ['run', { capability: 'save' }, 'waiting'],
  ['cancel', { run: 'last' }],
  ['run', { capability: 'ask' }, 'waiting'],
  ['respond', { run: 'last', step: 'ask', text: 'Yes' }],
  ['show', { run: 'last' }],
  ['resolveExecution', { capability: 'ask', hostProvider: 'openai', tier: 'fast' }],
];

/** Without what differs between any two runs: ids, times, digests and the caller's name. */
function comparable(reply) {
  const id = reply.data?.id ?? reply.data?.run ?? 'no run';
  const text = JSON.stringify(reply)
    .replaceAll(id, 'RUN')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME')
    .replace(/"(digest|key)":"\w+"/g, '"$1":"HASH"')
    .replace(/"by":"[^"]+"/g, '"by":"CALLER"')
    .replace(/"[^"]+ cancelled the run"/g, '"CALLER cancelled the run"');
  return JSON.parse(text);
}

test.each(Object.entries(DOORS))(
  '%s replies as the SDK does, and never with a credential',
  { timeout: 180_000 },
  async (_, door) => {
    const site = project(FILES, { PLANTED: CREDENTIAL, GH_TOKEN: CREDENTIAL, ANTHROPIC_API_KEY: CREDENTIAL });
    const send = await door.open(site);
    const sdk = sdkFor({ ...site, env: { ...site.env, WRIT_HOME: `${site.env.WRIT_HOME}-sdk` } });
    const calls = await loadCalls();

    for (const [call, request, code] of CASES) {
      const label = `${call} ${JSON.stringify(request)}`;
      const direct = await sdk[call]({ ...request, actor: door.actor });
      expect(direct.error?.code, label).toBe(code);
      const expected = door.detaches && direct.data?.id ? await sdk.show({ run: direct.data.id }) : direct;

      const reply = await send(call, request);
      expect(comparable(reply), label).toEqual(comparable(expected));
      expect(calls[call].reply.safeParse(reply).error, label).toBeUndefined();
      expect(JSON.stringify(reply), label).not.toContain(CREDENTIAL);
    }
  },
);

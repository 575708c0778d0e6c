import { createWrit, ROLES } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { expect, onTestFinished } from 'vitest';
import { serve } from '../src/index.ts';

export const ASKS = 'steps:\n  - {id: sure, approve: Go on?}\n';
export const QUICK = 'inputs: {n: {default: "1"}}\nsteps:\n  - set: {a: 1}\n';

/** A server for a scratch project, with one token for each role, named after it. */
export async function served(files = {}, { env: variables = {}, ...options } = {}) {
  const dir = scratch({
    'writ.yaml': '{}',
    'capabilities/asks.yaml': ASKS,
    'capabilities/quick.yaml': QUICK,
    ...files,
  });
  const env = cleanEnv(variables);
  const writ = createWrit({ cwd: dir, env });
  const server = await serve(writ, { port: 0, graceMs: 0, ...options });
  onTestFinished(async () => {
    await server.close();
    await writ.close();
  });
  const tokens = {};
  for (const role of ROLES) tokens[role] = (await writ.tokens.create({ name: role, role })).data.token;
  const url = `http://127.0.0.1:${server.port}`;
  const as = (role) => client(url, tokens[role]);
  return { dir, env, writ, server, url, tokens, as, ...as('approver') };
}

/** Each reply is the envelope, with its `status` and `headers`. */
export function client(url, token) {
  const open = (path, { headers, ...init } = {}) =>
    fetch(url + path, { ...init, headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers } });
  const call = async (path, init) => {
    const response = await open(path, init);
    return { status: response.status, headers: response.headers, ...(await response.json()) };
  };
  const post = (path, body = {}, headers = {}) =>
    call(path, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body), headers });
  /** The run, once it has this status. */
  const reaches = async (run, status) => {
    const read = async () => (await call(`/api/runs/${run}`)).data;
    await expect.poll(async () => (await read()).status, { timeout: 50_000, interval: 20 }).toBe(status);
    return read();
  };
  const start = async (request, status) => reaches((await post('/api/runs', request)).data.id, status);
  return { open, get: call, post, reaches, start };
}

/** The `id` and parsed `data` of each server-sent event. */
export async function* eventsOf(response) {
  let rest = '';
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const frames = (rest + text).split('\n\n');
    rest = frames.pop();
    for (const frame of frames) {
      const [, id, data] = /^id: (\d+)\ndata: (.*)$/s.exec(frame) ?? [];
      if (id) yield { id: Number(id), data: JSON.parse(data) };
    }
  }
}

import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { project } from './project.ts';

/** `writ serve` in a project, for `await using`. `call` returns a reply's data, and throws if it was refused. */
export async function server(sample: ReturnType<typeof project>) {
  const child = sample.start('serve', '--port', '0', '--json');
  const [line] = await once(child.stdout, 'data');
  const { url, signIn }: { url: string; signIn: string } = JSON.parse(String(line)).data;
  const [, token] = signIn.split('#token=');
  const open = (path: string, body?: object) =>
    fetch(url + path, {
      headers: { authorization: `Bearer ${token}` },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
  return {
    url,
    pid: child.pid,
    signIn,
    open,
    async call(path: string, body?: object) {
      const reply = await open(path, body);
      const text = await reply.text();
      assert.ok(reply.ok, `${path} answered ${reply.status} ${text}`);
      return JSON.parse(text).data;
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await once(child, 'close');
    },
  };
}

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { bound, failure } from './bound.ts';

test("a private authority and a client certificate are used for the endpoint's origin alone", async () => {
  const cwd = scratch();
  const args = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=platform.test -keyout key -out cert';
  execFileSync('openssl', args.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  const serve = async () => {
    const server = createServer({ key, cert, ca: cert, requestCert: true }, (request, response) =>
      response.end(request.socket.getPeerCertificate().subject.CN),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return `https://127.0.0.1:${server.address().port}`;
  };
  const tls = { ca: cert, cert, key, serverName: 'platform.test' };
  const { call } = bound('rest', { connection: { rest: { url: await serve(), headers: async () => ({}), tls } } });

  expect((await call({ method: 'GET', url: '/' })).body).toBe('platform.test');
  const error = await failure(call({ method: 'POST', url: await serve() }));
  expect(error).toMatchObject({
    code: 'network',
    outcomeUnknown: false,
    message: expect.stringContaining('self-signed'),
  });
});

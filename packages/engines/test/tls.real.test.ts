import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { bound, failure, open } from './bound.ts';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

/** `serve` starts a server that has a private authority, and answers with the name in the client's certificate. */
function privatePlatform() {
  const cwd = scratch();
  const args = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=platform.test -keyout key -out cert';
  execFileSync('openssl', args.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  const answer = (request, response) => response.end(request.socket.getPeerCertificate().subject.CN);
  return {
    tls: { ca: cert, cert, key, serverName: 'platform.test' },
    serve: async () =>
      `https://${await listen(https.createServer({ key, cert, ca: cert, requestCert: true }, answer))}`,
  };
}

test("a private authority and a client certificate are used for the endpoint's origin alone", async () => {
  const { tls, serve } = privatePlatform();
  const { call } = bound('rest', { connection: { rest: { url: await serve(), headers: async () => ({}), tls } } });

  expect((await call({ method: 'GET', url: '/' })).body).toBe('platform.test');
  const error = await failure(call({ method: 'POST', url: await serve() }));
  expect(error).toMatchObject({
    code: 'network',
    outcomeUnknown: false,
    message: expect.stringContaining('self-signed'),
  });
});

test('HTTPS_PROXY carries a tunnel and sees no credential, and a write that it refuses is known not to have left', async () => {
  const { tls, serve } = privatePlatform();
  const url = await serve();
  const seen = [];
  const proxy = http.createServer().on('connect', ({ url: target, headers }, socket) => {
    seen.push([target, headers.authorization]);
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:right')}`)
      return void socket.end('HTTP/1.1 407 No\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(new URL(url).port, '127.0.0.1'), socket, () => {});
  });
  const host = await listen(proxy);
  const rest = { url, headers: async () => ({ authorization: 'token' }), tls };
  const post = (password) =>
    bound('rest', { connection: { rest } }, open({ HTTPS_PROXY: `http://me:${password}@${host}` })).call({
      method: 'POST',
      url: '/',
    });

  expect((await post('right')).body).toBe('platform.test');
  const error = await failure(post('wrong'));
  expect(error).toMatchObject({ code: 'network', outcomeUnknown: false, message: expect.stringContaining('407') });
  expect(seen).toEqual(Array(2).fill([new URL(url).host, undefined]));
});

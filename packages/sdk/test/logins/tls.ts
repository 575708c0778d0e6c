import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';

/** Serves a loopback server over TLS as well, until the test ends. `certificate` is the file to trust. */
export async function overTls(url) {
  const cwd = scratch();
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', `${request} -keyout key -out cert`.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)));
  const server = createServer({ key, cert }, (client) => {
    pipeline(client, connect(Number(new URL(url).port), '127.0.0.1'), client, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { host: `127.0.0.1:${server.address().port}`, certificate: join(cwd, 'cert') };
}

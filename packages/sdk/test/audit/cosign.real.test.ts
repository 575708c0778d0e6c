import { spawnSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { cleanEnv, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { site, statementOf } from './site.ts';

test('cosign verifies a receipt offline, and refuses a changed one, a changed file and a wrong key', async () => {
  const { writ, read, release } = site();
  const receipt = (await writ.audit.receipt({ run: (await release()).id })).data;
  const forged = JSON.stringify(statementOf(receipt)).replaceAll('reviewer', 'somebody');
  const cwd = scratch({
    'writ.pub': (await writ.audit.key()).data.key,
    'wrong.pub': generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' }),
    'receipt.json': JSON.stringify(receipt),
    'changed.json': JSON.stringify({ ...receipt, payload: Buffer.from(forged).toString('base64') }),
    'notes.txt': read('notes.txt'),
    'changed.txt': `${read('notes.txt')}third\n`,
  });
  // Nothing listens there, so a request to any host would fail.
  const env = cleanEnv({ HTTPS_PROXY: 'http://127.0.0.1:1', HTTP_PROXY: 'http://127.0.0.1:1' });
  const cosign = (key, signature, file) => {
    const flags = ['--key', key, '--signature', signature, '--insecure-ignore-tlog', '--type', 'urn:writ:receipt:v1'];
    const { status, stderr } = spawnSync('cosign', ['verify-blob-attestation', ...flags, file], {
      cwd,
      env,
      encoding: 'utf8',
    });
    return `${status} ${stderr}`;
  };
  expect(cosign('writ.pub', 'receipt.json', 'notes.txt')).toMatch(/^0 .*Verified OK/s);
  expect(cosign('writ.pub', 'changed.json', 'notes.txt')).toMatch(/^1 .*signature/s);
  expect(cosign('wrong.pub', 'receipt.json', 'notes.txt')).toMatch(/^1 .*signature/s);
  expect(cosign('writ.pub', 'receipt.json', 'changed.txt')).toMatch(/^1 .*subject/s);
});

import { generateKeyPairSync, hash } from 'node:crypto';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';
import { site, statementOf } from './site.ts';

const pem = (type) =>
  generateKeyPairSync(type, {
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
const asLines = (records) => records.map((each) => `${JSON.stringify(each)}\n`).join('');

/** Somebody who has only a file, and perhaps a key. */
function outsider() {
  const { writ, dir, env } = project();
  return async (content, more = {}) => {
    writeFileSync(join(dir, 'given'), content);
    const reply = await writ.audit.verifyFile({ file: 'given', ...more });
    expect(existsSync(join(env.WRIT_HOME, 'writ.db'))).toBe(false);
    return reply;
  };
}

test('a receipt names what was produced, the tree that passed, and who approved', async () => {
  const { writ, dir, remote, release } = site();
  const { id } = await release();
  const { subject, predicate } = statementOf((await writ.audit.receipt({ run: id })).data);
  const [gitCommit, tree] = git(dir, 'rev-parse', 'HEAD', 'HEAD^{tree}').split('\n');
  expect(subject).toEqual([
    { name: 'notes.txt', digest: { sha256: hash('sha256', 'first\nsecond\n') } },
    { name: 'main', digest: { gitCommit } },
    { name: `${remote}#refs/heads/main`, digest: { gitCommit } },
  ]);
  expect(predicate).toMatchObject({
    run: { id, by: 'starter', status: 'succeeded' },
    gates: [{ step: 'check', gate: 'present', verdict: 'pass', tree }],
    answers: [
      { step: 'consent', by: 'owner' },
      { step: 'push', by: 'reviewer', note: 'fine' },
    ],
  });
  expect(predicate.actions.at(-1)).toMatchObject({ action: 'git push', approvedBy: 'reviewer', reported: false });
});

test("a host's work is only reported, and a step cannot pass itself off as a gate", async () => {
  const { writ, run } = site();
  await run(`steps:
  - {set: {verdicts: [{gate: fake, verdict: pass}]}}
  - {id: ask, agent: host, access: read, prompt: Look}`);
  await writ.respond({ run: 'last', text: 'Done', model: 'some-model' });
  const { predicate } = statementOf((await writ.audit.receipt({ run: 'last' })).data);
  expect(predicate).toMatchObject({
    gates: [],
    agents: [{ step: 'ask', agent: 'host', model: 'some-model', reported: true }],
  });
});

test('a file that holds a secret is no subject, and a damaged run gets no receipt', async () => {
  const { writ, run, tamper } = site({ 'writ.yaml': 'secrets: {pin: {env: PIN}}' }, { env: { PIN: '482913' } });
  const { data } = await run('steps: [{provider: files, args: write pin, with: {content: "${secrets.pin}"}}]');
  const { subject } = statementOf((await writ.audit.receipt({ run: 'last' })).data);
  expect([data.status, subject.map(({ name }) => name)]).toEqual(['succeeded', [`run ${data.id}`]]);
  tamper(`UPDATE entries SET body = replace(body, 'succeeded', 'failed') WHERE body LIKE '%action.ended%'`);
  expect((await writ.audit.receipt({ run: 'last' })).error.code).toBe('audit_failed');
});

test('a receipt verifies however it was saved, and not once changed or under another key', async () => {
  const { writ, write } = site();
  await write('a');
  const [reply, { key }] = [await writ.audit.receipt({ run: 'last' }), (await writ.audit.key()).data];
  const [verify, receipt] = [outsider(), reply.data];
  const windows = `\uFEFF${JSON.stringify(receipt, null, 2).replaceAll('\n', '\r\n')}`;
  for (const saved of [JSON.stringify(receipt), JSON.stringify(reply), windows, Buffer.from(windows, 'utf16le')])
    expect(await verify(saved, { key })).toMatchObject({ ok: true, data: { kind: 'receipt', signer: 'checked' } });
  expect(await verify(windows)).toMatchObject({ ok: true, data: { signer: 'unchecked' } });

  const payload = Buffer.from(JSON.stringify(statementOf(receipt)).replace('succeeded', 'failed')).toString('base64');
  for (const change of [{ payload }, { payloadType: 'text/plain' }, { signatures: [] }])
    for (const more of [{ key }, {}])
      expect((await verify(JSON.stringify({ ...receipt, ...change }), more)).error.code).toBe('audit_failed');
  expect((await verify(windows, { key: pem('ed25519').publicKey })).error.message).toContain('another key');
  for (const [content, more] of [
    ['', {}],
    ['{}', {}],
    [windows, { key: 'missing.pub' }],
    [windows, { file: 'missing' }],
  ])
    expect((await verify(content, more)).error.code).toBe('invalid');
});

test('an export verifies, and not once changed, cut, added to or under another key', async () => {
  const { writ, run, write } = site({ big: 'x'.repeat(20_000) });
  await run('steps: [{provider: files, args: read big}]');
  await write('apple');
  const [records, { key }] = [await Array.fromAsync(writ.audit.export()), (await writ.audit.key()).data];
  const [verify, text, { head }] = [outsider(), asLines(records), (await writ.audit.verify()).data];
  const one = await Array.fromAsync(writ.audit.export({ run: 'last' }));
  expect((await verify(text, { key, head })).data).toMatchObject({ runs: 2, signer: 'checked', head, problems: [] });
  expect((await verify(Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'), { key })).ok).toBe(true);
  expect((await verify(asLines(one), { key })).data).toMatchObject({ runs: 1, problems: [] });
  // As an earlier version wrote it.
  expect((await verify(asLines(records.slice(0, -1).map(({ signed, ...rest }) => rest)))).data).toMatchObject({
    signer: 'unchecked',
    keyId: null,
    problems: [],
  });

  const changed = [
    text.replaceAll('apple', 'apply'),
    text.replace('xxx', 'xyx'),
    asLines(records.filter(({ kind }) => kind !== 'value')),
    asLines(records.filter(({ kind }) => kind !== 'ledger')),
    asLines(one.toSpliced(-2, 1)),
    asLines([...records, records[0]]),
    text.slice(0, -50),
    asLines(one.slice(0, -1)),
  ];
  for (const each of changed)
    for (const more of [{ key }, {}]) expect((await verify(each, more)).error.code).toBe('audit_failed');
  expect((await verify(asLines(one.slice(0, -1)), { key })).error.message).toContain('no signature');
  expect((await verify(text, { key: pem('ed25519').publicKey })).error.message).toContain('another key');
  expect((await verify(text, { head: 'other' })).error.message).toContain('does not hold the head');
});

test('the key is made once, or named by a variable that no program gets', async () => {
  const { writ, env } = project();
  const [first, second] = await Promise.all([writ.audit.key(), writ.audit.key()]);
  expect([second, statSync(join(env.WRIT_HOME, 'signing.key')).mode & 0o777]).toEqual([first, 0o600]);

  const { privateKey, publicKey } = pem('ed25519');
  const given = (WRIT_SIGNING_KEY) =>
    project({ 'writ.yaml': 'policy: {programs: [printenv]}' }, { env: { WRIT_SIGNING_KEY } });
  for (const value of [privateKey, join(scratch({ key: privateKey }), 'key')])
    expect((await given(value).writ.audit.key()).data.key).toBe(publicKey);
  for (const value of [pem('x25519').privateKey, 'missing.key'])
    expect((await given(value).writ.audit.key()).error).toMatchObject({
      code: 'invalid',
      message: expect.not.stringContaining(value),
    });
  expect((await given(privateKey).run('steps: [{run: printenv WRIT_SIGNING_KEY}]')).error.code).toBe('exit_status');
});

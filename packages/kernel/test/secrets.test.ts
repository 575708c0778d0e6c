import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSecrets, showSealed } from '../src/index.ts';

const TOKEN = 'hunter2/+"pass word?&';
const knowing = (value = TOKEN) => {
  const secrets = createSecrets();
  secrets.add('TOKEN', value);
  return secrets;
};
const base64 = (text) => Buffer.from(text).toString('base64');

test.each([
  ['whole', TOKEN],
  ['in a URL', encodeURIComponent(TOKEN)],
  ['in a form', new URLSearchParams({ key: TOKEN }).toString()],
  ['in JSON', JSON.stringify({ TOKEN })],
  ['in hex', Buffer.from(TOKEN).toString('hex')],
  ...['', 'a', 'ab', 'user:'].map((prefix) => [`in base64 after "${prefix}"`, base64(`${prefix}${TOKEN}\n`)]),
])('a secret printed %s is masked, and restored exactly', (_, text) => {
  const secrets = knowing();
  expect(secrets.mask(text)).toContain('[secret TOKEN]');
  expect(knowing().unseal(secrets.seal({ [text]: [text] }))).toEqual({ [text]: [text] });
});

test('data cannot forge a reference to a secret', () => {
  const secrets = knowing();
  const forged = secrets.seal(TOKEN);
  expect(secrets.unseal(secrets.seal(forged))).toBe(forged);
  expect(showSealed(secrets.seal(forged))).toBe(forged);
});

test('restoring a secret that is gone names it', () => {
  expect(() => createSecrets().unseal(knowing().seal(TOKEN))).toThrow('the secret TOKEN is needed');
});

test('a stream cut anywhere is masked like the whole', () => {
  const piece = fc.constantFrom('abab', 'ab', 'a', 'b', 'c', '\n');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (chunks) => {
      const secrets = knowing('ababa');
      let [held, shown] = ['', ''];
      for (const chunk of chunks) {
        held += chunk;
        const safe = secrets.safeLength(held);
        shown += secrets.mask(held.slice(0, safe));
        held = held.slice(safe);
      }
      expect(shown + secrets.mask(held)).toBe(secrets.mask(chunks.join('')));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a secret longer than a regular expression can be is masked', () => {
  const long = 'certificate '.repeat(10_000);
  expect(knowing(long).mask(`${long.slice(0, 100)}|${long}`)).toBe(`${long.slice(0, 100)}|[secret TOKEN]`);
});

test('a value that is secret in one place is masked only there, and restored exactly', () => {
  const secrets = createSecrets();
  secrets.add('USER', 'admin', { path: ['data', 'user'], leads: ['user: '] });
  const value = { data: { user: 'admin\n', role: 'admin' }, user: 'admin', text: 'admin, user: admin, user: admins' };
  expect(secrets.mask(value)).toEqual({
    data: { user: '[secret USER]\n', role: 'admin' },
    user: 'admin',
    text: 'admin, user: [secret USER], user: admins',
  });
  expect(secrets.unseal(secrets.seal(value))).toEqual(value);
});

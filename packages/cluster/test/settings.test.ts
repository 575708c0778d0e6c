import { expect, test } from 'vitest';
import { readSettings } from '../src/settings.ts';

const GOOD = { WRIT_DATABASE_URL: 'postgres://writ@db/writ', TEMPORAL_ADDRESS: 'temporal:7233' };

test.each([
  ['WRIT_DATABASE_URL', 'mysql://writ:hunter2@db/writ'],
  ['WRIT_DATABASE_URL', 'postgres://writ:hunter2#x@db/writ'],
  ['TEMPORAL_ADDRESS', 'http://temporal:7233'],
  ['TEMPORAL_ADDRESS', 'temporal:72330'],
  ['TEMPORAL_TLS', 'on'],
  ['WRIT_TAKEOVER', '1s'],
])('%s=%s is refused by name, and no password is quoted', (name, value) => {
  const read = () => readSettings({ ...GOOD, [name]: value });
  expect(read).toThrow(name);
  expect(read).not.toThrow('hunter2');
});

test.each([
  [{ WRIT_DATABASE_URL: 'postgresql://writ@/writ?host=/run/postgresql', TEMPORAL_ADDRESS: '[::1]:7233' }, false],
  [{ TEMPORAL_TLS: '1' }, true],
  [{ TEMPORAL_API_KEY: 'key' }, true],
  [{ TEMPORAL_API_KEY: 'key', TEMPORAL_TLS: 'False' }, false],
])('with %o, TLS is %s', (given, tls) => {
  expect(readSettings({ ...GOOD, ...given }).temporal.tls).toBe(tls);
});

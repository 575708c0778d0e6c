import { expect, test } from 'vitest';
import { sandboxMissing } from '../src/sandbox/missing.ts';
import { findRefusal } from '../src/sandbox/refusal.ts';
import { toConfig } from '../src/sandbox/rules.ts';

const rules = { write: ['/lane'], denyWrite: ['/lane/.git'], denyRead: [], allowRead: [], hosts: [] };
const refusalIn = (output, more = {}) =>
  findRefusal({ output, cwd: '/lane', rules, refusedHosts: ['stats.test:443'], platform: 'linux', ...more });

test.each([
  ['error: failed to create directory `/h/.x/db`\n\nCaused by:\n  Read-only file system (os error 30)', '/h/.x/db'],
  ["OSError: [Errno 30] Read-only file system: '/h/a'", '/h/a'],
  ["Error: EROFS: read-only file system, copyfile '/lane/a' -> '/h/b'", '/h/b'],
  ['/usr/bin/sh: 1: cannot create ../up: Read-only file system', '/up'],
  ["fatal: Unable to create '/lane/.git/index.lock': Read-only file system", '/lane/.git/index.lock'],
])('%j is a refused write', (output, path) => {
  expect(refusalIn(output).message).toBe(`the sandbox refused a write to ${path}`);
});

test.each([
  'FAIL expected 1 to be 2',
  'warning: cannot save /h/history: Read-only file system\nFAIL expected 1 to be 2',
  'FAIL /lane/disk.test.js > copes with EROFS',
  'kill /bin/x: Operation not permitted',
])('%j is the failure of the program itself', (output) => {
  expect(refusalIn(output)).toBeUndefined();
});

test.each([
  ['mkdir: /Users/me/.tool: Operation not permitted', '"sandbox.write"'],
  ['Error: listen EPERM: operation not permitted 127.0.0.1', '"sandbox.macos.localPorts: true"'],
  ['tls: failed to verify certificate: x509: OSStatus -26276', '"sandbox.macos.trustd: true"'],
])('on macOS, %j is mended by %s', (output, key) => {
  expect(refusalIn(output, { platform: 'darwin' }).hint).toContain(key);
});

test.each([
  ['bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted', 'apparmor_restrict_unprivileged_userns=0'],
  ['bwrap: setting up uid map: Permission denied', 'apparmor_restrict_unprivileged_userns=0'],
  ['bwrap: Creating new namespace failed: Operation not permitted', 'max_user_namespaces'],
  ['Sandbox dependencies not available: socat not installed', 'ripgrep'],
])('a sandbox that fails with %j is mended by %s', (why, remedy) => {
  expect(sandboxMissing(why).data.hint).toContain(remedy);
});

test.each([undefined, { localPorts: true }, { trustd: true }])('the library gets no more of macOS than %j', (macos) => {
  expect(toConfig({ ...rules, macos }, '/scratch')).toMatchObject({
    network: { allowLocalBinding: macos?.localPorts ?? false },
    enableWeakerNetworkIsolation: macos?.trustd ?? false,
  });
});

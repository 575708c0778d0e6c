import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, cleanEnv, loopback, repository } from '@writ/testbed';
import { expect, test } from 'vitest';
import { ROOT } from '../src/files.ts';
import { PAGES } from './pages.ts';
import { isPlayed, play, REAL_GUIDES } from './session.ts';

const PLUGINS = 'docs/plugins.md';

const plain = PAGES.filter(({ blocks }) => blocks.some(isPlayed))
  .map(({ path }) => path)
  .filter((path) => ![PLUGINS, ...REAL_GUIDES].includes(path));

test.for(plain)('the commands in %s print what it shows', async (path) => {
  const cwd = repository({ 'package.json': '{"scripts": {"test": "true"}}' });
  await play(path, { cwd, env: cleanEnv(), shownAs: { [addRemote(cwd)]: '/path/to/origin.git' } });
});

test(`the commands in ${PLUGINS} print what it shows`, async () => {
  const flags = { '/flags/dark-mode': false, '/flags/billing-v2': false };
  const service = await loopback(({ method, path, body }) => {
    if (method === 'PUT') flags[path] = body.on;
    return { body: { on: flags[path] } };
  });
  const cwd = repository();
  // In place of the page's `npm install zod`.
  symlinkSync(join(ROOT, 'tools/manual/node_modules'), join(cwd, 'node_modules'));
  await play(PLUGINS, { cwd, env: cleanEnv({ FLAGS_URL: service.url, FLAGS_TOKEN: 'dummy-flags-token' }) });
  expect(flags).toEqual({ '/flags/dark-mode': true, '/flags/billing-v2': false });
});

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { createWrit } from '@writ/sdk';
import { freePort, git, writeFiles } from '@writ/testbed';
import { afterAll, afterEach, expect } from 'vitest';
import { BUNDLE } from '../../cli/test/writ.ts';
import { openTab } from './browser.ts';

/** One `writ serve` for all of a file's tests. The tabs are ada's, and `writ` is a colleague's SDK on the same store. */
export async function sharedSite(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'writ-test-')));
  const dir = join(root, 'shop');
  writeFiles(dir, files);
  writeFiles(root, { '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
  git(dir, 'init', '--quiet');
  git(dir, 'add', '--all');
  git(dir, 'commit', '--quiet', '--message', 'First commit');
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: root,
    WRIT_HOME: join(root, 'writ'),
    GIT_CONFIG_NOSYSTEM: '1',
    GITHUB_API_URL: 'http://127.0.0.1:9',
    HOOK_SECRET: 'dummy-secret-of-the-hook',
  };
  const writ = createWrit({ cwd: dir, env });
  const tokenOf = async (name: string) => (await writ.tokens.create({ name, role: 'approver' })).data.token;
  const [port, ada] = [await freePort(), await tokenOf('ada')];
  const url = `http://127.0.0.1:${port}`;

  let server: ChildProcess;
  async function start() {
    const args = [BUNDLE, 'serve', '--port', String(port), '--json'];
    server = spawn(process.execPath, args, { cwd: dir, env, stdio: ['ignore', 'pipe', 'ignore'] });
    const [line] = await once(createInterface({ input: server.stdout }), 'line');
    expect(JSON.parse(line).error).toBeNull();
  }
  const stop = () => server.kill('SIGKILL') && once(server, 'close');
  await start();
  afterEach(async () => {
    const { runs } = (await writ.runs({ status: ['running', 'waiting', 'interrupted'], limit: 1000 })).data;
    for (const { id } of runs) await writ.cancel({ run: id });
  });
  afterAll(async () => {
    await Promise.all([stop(), writ.close()]);
    rmSync(root, { recursive: true, force: true, maxRetries: 10 });
  });

  return {
    ...{ dir, env, url, writ, start, stop, tokenOf },
    open: (path: string, token = ada) => openTab(`${url}${path}#token=${token}`),
    /** Starts a run as cy, and returns it once it has stopped. */
    async run(text: string, inputs = {}, file = 'deploy.yaml') {
      const { data, error } = await writ.run({ text, file, inputs, by: 'cy' }, { sitOutMs: 0 });
      return data ?? expect.fail(error.message);
    },
    show: async (run: string) => (await writ.show({ run })).data,
    read: (path: string) => readFileSync(join(dir, path), 'utf8'),
    write: (files) => writeFiles(dir, files),
  };
}

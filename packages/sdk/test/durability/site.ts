import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WritError } from '@writ/kernel';
import { openSqliteStore } from '@writ/store-sqlite';
import { cleanEnv, type Files, loopback, scratch } from '@writ/testbed';
import { onTestFinished, vi } from 'vitest';
import { createWrit } from '../../src/index.ts';

export const last = { run: 'last' };
export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
export const statuses = ({ data }) => Object.fromEntries(data.steps.map(({ path, status }) => [path, status]));

/** A project and its home. Each `open` is another Writ on them, as a second terminal would be. */
export function site(files: Files | string = {}, variables: Record<string, string> = {}) {
  const dir = typeof files === 'string' ? files : scratch(files);
  const env = cleanEnv({ WRIT_SETTLE: '1ms', ...variables });
  const open = (options = {}) => {
    const writ = createWrit({ cwd: dir, env, ...options });
    onTestFinished(writ.close);
    return writ;
  };
  const read = (name: string) => (existsSync(join(dir, name)) ? readFileSync(join(dir, name), 'utf8') : null);

  /** A Writ whose store fails at the first batch with such an event. The journal is left as a kill would leave it. */
  const failingAt = (isFatal: (event) => boolean) =>
    open({
      async openStore() {
        const store = await openSqliteStore({ home: env.WRIT_HOME });
        const failing = (journal) => ({
          ...journal,
          async append(batch) {
            if (!batch.bodies.some((body) => isFatal(JSON.parse(body)))) return journal.append(batch);
            throw new WritError('store_failed', 'the disk is full');
          },
        });
        return { ...store, create: async (run) => failing(await store.create(run)) };
      },
    });
  return { dir, env, writ: open(), open, read, failingAt };
}

/**
 * A site whose GitHub keeps issues. Each entry of `faults` decides the fate of one `POST`: it gets the function that
 * commits the issue, and the response.
 */
export async function tracker(files: Files = {}, issues = []) {
  const faults = [];
  const hooks = { afterList: () => {} };
  const server = await loopback(({ method, path, body }, response) => {
    if (method === 'POST') {
      const commit = () => {
        const number = issues.length + 1;
        issues.push({ ...body, id: number, number, user: { login: 'dev' }, created_at: new Date().toISOString() });
        return { status: 201, body: issues.at(-1) };
      };
      return (faults.shift() ?? commit)(commit, response);
    }
    if (!path.endsWith('/issues')) return { body: issues[Number(path.split('/').at(-1)) - 1] };
    const listed = issues.toReversed();
    hooks.afterList();
    return { body: listed };
  });
  return {
    ...site(files, { GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token' }),
    server,
    faults,
    hooks,
    titles: () => issues.map(({ title }) => title),
    posts: () => server.requests.filter(({ method }) => method === 'POST').length,
  };
}

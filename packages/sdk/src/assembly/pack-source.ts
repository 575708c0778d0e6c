import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { childEnvironment, type PinnedPacks } from '@writ/charter';
import type { Environment, Spawn } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** Gets pinned packs from their repositories, with git's own logins. */
export interface PackSource extends Required<PinnedPacks> {
  /** The commit that a branch, a tag or a commit names now. A relative address starts from `from`. */
  resolve(git: string, ref: string, from: string): Promise<string>;
  /** A patch from one folder to another. */
  diff(before: string, after: string): Promise<string>;
}

const TIME_LIMIT_MS = 120_000;
/** A pack is only files: nothing in it runs, and no link leads out of it. */
const SETTINGS = ['core.hooksPath=/dev/null', 'core.symlinks=false', 'core.autocrlf=false', 'protocol.ext.allow=never'];

export function packSource({ home, env, spawn }: { home: string; env: Environment; spawn: Spawn }): PackSource {
  const root = join(home, 'packs');

  async function git(cwd: string, ...args: string[]) {
    const variables = {
      ...childEnvironment({ env: [], secrets: {} }, env, { withheld: [] }),
      GIT_TERMINAL_PROMPT: '0',
    };
    const argv = ['git', ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args];
    return (await spawn({ argv, cwd, env: variables, signal: AbortSignal.timeout(TIME_LIMIT_MS) })).result;
  }

  /** Fetches into a repository that is gone afterwards, unless `use` has moved it. */
  async function withFetched<T>(
    address: string,
    ref: string,
    from: string,
    use: (dir: string, commit: string) => Promise<T>,
  ) {
    const url = address.startsWith('.') ? resolve(from, address) : address;
    await mkdir(root, { recursive: true, mode: 0o700 });
    const dir = await mkdtemp(join(root, 'fetching-'));
    try {
      await git(dir, 'init', '--quiet', ...(/^[\da-f]{64}$/.test(ref) ? ['--object-format=sha256'] : []));
      const shallow = await git(dir, 'fetch', '--quiet', '--depth=1', '--', url, ref);
      // Not every server hands out a commit by its hash.
      const inFull = shallow.exitCode !== 0 && /^[\da-f]{7,64}$/.test(ref);
      if (inFull) await git(dir, 'fetch', '--quiet', '--', url, '+refs/heads/*:refs/all/*', '+refs/tags/*:refs/tags/*');
      const found = await git(dir, 'rev-parse', '--verify', '--quiet', `${inFull ? ref : 'FETCH_HEAD'}^{commit}`);
      if (found.exitCode === 0) return await use(dir, found.stdout.trim());
      const why = shallow.stderr
        .trim()
        .split('\n')[0]
        ?.replace(/^fatal: /, '');
      throw new WritError('invalid', `cannot fetch ${ref} from ${address}: ${why}`, {
        hint: 'Check the address and the ref, and that git can log in there without asking.',
      });
    } finally {
      await rm(dir, { recursive: true, force: true });
    }
  }

  return {
    home,
    resolve: (address, ref, from) => withFetched(address, ref, from, async (_, commit) => commit),
    fetch: (pin, { folder, from }) =>
      withFetched(pin.git, pin.commit, from, async (dir) => {
        const { exitCode, stderr } = await git(dir, 'checkout', '--quiet', '--detach', `${pin.commit}^{commit}`);
        if (exitCode !== 0)
          throw new WritError('invalid', `cannot check out ${pin.commit} of ${pin.git}: ${stderr.trim()}`);
        await rm(join(dir, '.git'), { recursive: true });
        // Another process may have fetched the same commit meanwhile.
        await rename(dir, folder).catch((error) => (existsSync(folder) ? undefined : Promise.reject(error)));
      }),
    async diff(before, after) {
      const { stdout } = await git(
        root,
        'diff',
        '--no-index',
        '--no-color',
        '--no-ext-diff',
        '--src-prefix=a/',
        '--dst-prefix=b/',
        '--',
        before,
        after,
      );
      return [before, after].reduce((patch, folder) => patch.replaceAll(`${folder.replace(/^\//, '')}/`, ''), stdout);
    },
  };
}

import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { childEnvironment, type PinnedPacks } from '@writ/charter';
import { type GitLogins, type Spawn, withGitLogin } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** Gets pinned packs from their repositories, with git's own login or a forge's token. */
export interface PackSource extends Required<PinnedPacks> {
  /** The commit that a branch, a tag or a commit names now. A relative address starts from `from`. */
  resolve(git: string, ref: string, from: string): Promise<string>;
  /** A patch from one folder to another. */
  diff(before: string, after: string): Promise<string>;
}

const TIME_LIMIT_MS = 120_000;
/** A pack is only files: nothing in it runs, and no link leads out of it. */
const SETTINGS = ['core.hooksPath=/dev/null', 'core.symlinks=false', 'core.autocrlf=false', 'protocol.ext.allow=never'];

export function packSource({ home, logins, spawn }: { home: string; logins: GitLogins; spawn: Spawn }): PackSource {
  const root = join(home, 'packs');

  async function start(cwd: string, args: readonly string[], login: Readonly<Record<string, string>> = {}) {
    const variables = {
      ...login,
      ...childEnvironment({ env: [], secrets: {} }, logins.env, { withheld: [] }),
      LC_ALL: 'C',
      GIT_TERMINAL_PROMPT: '0',
    };
    const argv = ['git', ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args];
    return (await spawn({ argv, cwd, env: variables, signal: AbortSignal.timeout(TIME_LIMIT_MS) })).result;
  }

  const git = (cwd: string, ...args: string[]) => start(cwd, args);

  async function fetch(dir: string, url: string, flags: string[], ...refs: string[]) {
    const args = ['fetch', '--quiet', ...flags, '--', url, ...refs];
    return withGitLogin(logins, {
      url: (await git(dir, 'ls-remote', '--get-url', '--', url)).stdout.trim(),
      run: (settings, login) => start(dir, [...settings.flatMap((pair) => ['-c', pair.join('=')]), ...args], login),
    });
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
      const shallow = await fetch(dir, url, ['--depth=1'], ref);
      // Not every server hands out a commit by its hash.
      const inFull = shallow.exitCode !== 0 && /^[\da-f]{7,64}$/.test(ref);
      if (inFull) await fetch(dir, url, [], '+refs/heads/*:refs/all/*', '+refs/tags/*:refs/tags/*');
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

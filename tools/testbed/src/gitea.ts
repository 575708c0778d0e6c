// A real Gitea on loopback, with git over HTTP.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { git, repository } from './git.ts';
import { freePort } from './ports.ts';
import type { Files } from './scratch.ts';
import { keep, NOBODY } from './service.ts';

export interface GiteaUser {
  readonly name: string;
  /** It has every scope. */
  readonly token: string;
}

/** Every user's. */
export const PASSWORD = 'loopback-only-Passw0rd';

export async function startGitea() {
  const dir = mkdtempSync(join(tmpdir(), 'writ-gitea-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  writeFileSync(join(dir, 'app.ini'), settings(dir, port));
  // Gitea refuses to run as root. In a user namespace it has another id, and can still read what root has installed.
  const prefix = process.getuid?.() === 0 ? ['unshare', `--map-user=${NOBODY}`] : [];
  const command = [...prefix, 'gitea', '--work-path', dir, '--config', join(dir, 'app.ini')];
  const options = { cwd: dir, env: { PATH: process.env.PATH, HOME: dir } };
  const cli = (...words: string[]) => {
    const [program = '', ...args] = [...command, ...words];
    return execFileSync(program, args, { ...options, stdio: 'pipe', encoding: 'utf8' });
  };
  cli('migrate');
  const probe = async () => void (await fetch(`${url}/api/healthz`)).body?.cancel();
  const service = await keep([...command, 'web'], options, { dir, signal: 'SIGKILL', probe });

  async function api({ token }: GiteaUser, method: string, path: string, body?: unknown) {
    const headers = { authorization: `token ${token}`, 'content-type': 'application/json' };
    const reply = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  }

  let tokens = 0;
  function addToken(name: string, scopes = 'all'): string {
    const flags = ['--username', name, '--token-name', `token${++tokens}`, '--scopes', scopes, '--raw'];
    return cli('admin', 'user', 'generate-access-token', ...flags).trim();
  }

  return {
    ...service,
    url,
    api,
    /** `scopes` is a list such as `read:repository,read:user`. */
    addToken,
    addUser(name: string): GiteaUser {
      const flags = ['--username', name, '--email', `${name}@example.com`, '--password', PASSWORD];
      cli('admin', 'user', 'create', ...flags, '--must-change-password=false');
      return { name, token: addToken(name) };
    },
    /** A repository with one commit of `files` on `main`. `dir` is the server's own bare copy, for looking into. */
    async addRepository(owner: GiteaUser, name: string, files?: Files, { isPrivate = true } = {}) {
      await api(owner, 'POST', '/user/repos', { name, private: isPrivate, default_branch: 'main' });
      const path = `${owner.name}/${name}.git`;
      git(
        repository(files),
        'push',
        '--quiet',
        `http://${owner.name}:${owner.token}@127.0.0.1:${port}/${path}`,
        'main',
      );
      // Gitea takes in a push after it has answered, and until then its API fails or calls the repository empty.
      while ((await api(owner, 'GET', `/repos/${owner.name}/${name}`)).empty) await sleep(20);
      return { url: `${url}/${path}`, dir: join(dir, 'repositories', path) };
    },
  };
}

const settings = (dir: string, port: number) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${dir}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[repository]
ROOT = ${dir}/repositories
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[webhook]
ALLOWED_HOST_LIST = loopback
[log]
LEVEL = Error
`;

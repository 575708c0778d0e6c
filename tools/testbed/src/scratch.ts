import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

/** A new folder holding `files`, removed when the test ends. */
export function scratch(files: Files = {}): string {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'writ-test-')));
  // A program that is being stopped may still write here, as a shell does its history.
  onTestFinished(() => rm(dir, { recursive: true, force: true, maxRetries: 10 }));
  writeFiles(dir, files);
  return dir;
}

export function writeFiles(dir: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(dir, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: typeof content === 'string' && content.startsWith('#!') ? 0o755 : 0o644 });
  }
}

/** An environment with a scratch home, a git identity, no login, and GitHub pointed at a closed loopback port. */
export function cleanEnv(extra: Record<string, string> = {}): Record<string, string> {
  const home = scratch({
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
  });
  return {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: home,
    // Shared, so that the built command is compiled once and not in each test.
    XDG_CACHE_HOME: join(tmpdir(), `writ-test-cache-${userInfo().uid}`),
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    GITHUB_API_URL: 'http://127.0.0.1:9',
    WRIT_HOME: join(home, 'writ'),
    ...extra,
  };
}

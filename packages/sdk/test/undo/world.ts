import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, git, repository } from '@writ/testbed';
import { site } from '../durability/site.ts';

/** A checkout with a remote, in which runs work directly. */
export function checkout(files = {}, variables = {}) {
  const dir = repository({ 'a.txt': 'a\n', 'data.json': '{"n": 0}\n', 'docs/b.md': 'b\n', ...files });
  git(dir, 'config', 'user.name', 'Test');
  git(dir, 'config', 'user.email', 'test@example.com');
  const remote = addRemote(dir);
  const opened = site(dir, variables);
  return {
    ...opened,
    remote,
    git: (...args) => git(dir, ...args),
    run: (steps, top = {}, more = {}) =>
      opened.writ.run({ text: JSON.stringify({ topology: 'single-branch', ...top, steps }), ...more }),
    /** Every file and folder, with its mode and content. */
    files: () =>
      Object.fromEntries(
        (readdirSync(dir, { recursive: true }) as string[])
          .filter((path) => !/^\.git(\/|$)/.test(path))
          .map((path) => {
            const stats = statSync(join(dir, path));
            return [path, stats.isFile() ? `${stats.mode} ${readFileSync(join(dir, path), 'latin1')}` : 'folder'];
          }),
      ),
    refs: () => [
      git(dir, 'symbolic-ref', 'HEAD'),
      git(dir, 'status', '-s'),
      git(dir, 'show-ref'),
      git(remote, 'show-ref'),
    ],
  };
}

export const op = (provider, args, values = {}) => ({ provider, args, with: values });
export const write = (path, content) => op('files', 'write', { path, content });
export const commit = (message) => [op('git', 'add .'), op('git', 'commit', { message, allowEmpty: true })];
export const FAIL = { set: { failed: true }, expect: 'false' };
export const subjects = (rows) => rows.map(({ subject }) => subject);

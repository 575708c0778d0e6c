import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Stands before git on PATH. It kills the armed process and lets git go on alone, or kills it once git is done. */
const SHIM = `#!/bin/sh
PATH=\${PATH#*:}
read -r pid point < "$HOME/armed"
for word; do case $word in -c | *=*) ;; *) break ;; esac; done
case $point in
  "during git $word") kill -9 "$pid" ;;
  "after git $word") git "$@"; kill -9 "$pid"; exit ;;
esac
exec git "$@"
`;

const DATE = '2020-01-01T00:00:00Z';

/** A project under `root` with a bare remote. Its dates are fixed, so every run makes the same commits. */
export function checkout(root: string) {
  const dir = join(root, 'project');
  const remote = join(root, 'remote');
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_DATE: DATE,
    GIT_COMMITTER_DATE: DATE,
  };
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const read = (name) => readFileSync(join(dir, name), 'utf8');

  mkdirSync(dir);
  mkdirSync(join(root, 'bin'));
  writeFileSync(join(root, 'bin', 'git'), SHIM, { mode: 0o755 });
  writeFileSync(join(root, '.gitconfig'), '[user]\nname = Test\nemail = test@example.com\n');
  writeFileSync(join(dir, 'writ.yaml'), 'env: [GIT_AUTHOR_DATE, GIT_COMMITTER_DATE]\n');
  writeFileSync(join(dir, 'CHANGES.md'), '1.0\n');
  copyFileSync(join(import.meta.dirname, 'release.yaml'), join(dir, 'release.yaml'));
  git(root, 'init', '--bare', '--initial-branch=main', remote);
  git(dir, 'init', '--initial-branch=main');
  git(dir, 'remote', 'add', 'origin', '../remote');
  git(dir, 'commit', '--allow-empty', '--message=First');

  return {
    dir,
    env: { ...env, PATH: `${join(root, 'bin')}:${env.PATH}` },
    arm: (pid: number, point = '') => writeFileSync(join(root, 'armed'), `${pid} ${point}\n`),
    effects: () => ({
      changes: read('CHANGES.md'),
      done: read('done.log'),
      commits: git(dir, 'log', '--format=%H %s').split('\n'),
      pushed: git(remote, 'for-each-ref').split('\n'),
    }),
  };
}

import { execFileSync } from 'node:child_process';
import { type Files, scratch } from './scratch.ts';

/** Runs git with no user or system configuration, and returns its trimmed output. */
export function git(cwd: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
  return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** A scratch repository with one commit of `files` on `main`. */
export function repository(files: Files = { 'README.md': 'sample\n' }): string {
  const dir = scratch(files);
  git(dir, 'init', '--quiet');
  git(dir, 'add', '--all');
  git(dir, 'commit', '--quiet', '--allow-empty', '--message', 'First commit');
  return dir;
}

/** Gives a repository a bare `origin` that holds its `main`, and returns the remote's folder. */
export function addRemote(dir: string): string {
  const remote = scratch();
  git(remote, 'init', '--quiet', '--bare');
  git(dir, 'remote', 'add', 'origin', remote);
  git(dir, 'push', '--quiet', '--set-upstream', 'origin', 'main');
  return remote;
}

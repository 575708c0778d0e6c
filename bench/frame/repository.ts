import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { project } from './project.ts';

const CONFIG = '[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n[maintenance]\nauto = false\n';

/** A `project` whose files are committed on the branch `feature`. */
export function repository(files: Record<string, string>) {
  const sample = project(files);
  writeFileSync(join(sample.env.HOME, '.gitconfig'), CONFIG);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: sample.dir, env: sample.env, encoding: 'utf8' });
  git('init', '--quiet', '--initial-branch=feature');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'First');
  return { ...sample, git };
}

/** Small files in 200 folders, by their paths. */
export function manyFiles(count: number): Record<string, string> {
  const paths = Array.from({ length: count }, (_, n) => `src/${n % 200}/${n}.txt`);
  return Object.fromEntries(paths.map((path) => [path, `${path}\n`]));
}

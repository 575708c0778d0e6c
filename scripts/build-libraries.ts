// Builds each library's JavaScript and declarations into its `dist`, ready for pack.ts.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const run = (program: string, ...args: string[]) =>
  execFileSync(join(root, 'node_modules/.bin', program), args, { cwd: root, stdio: 'inherit' });

rmSync(join(root, '.cache/declarations'), { recursive: true, force: true });
run('tsc', '--project', 'tsconfig.libraries.json');
run('tsdown', '--log-level', 'warn');

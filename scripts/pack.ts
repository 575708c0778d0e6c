// `node pack.ts [FOLDER]` packs the built command and every library, for `npm install FOLDER/*.tgz` or `npm publish`.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { libraries } from './libraries.ts';
import { copyManual, MANUAL, wholeManual } from './manual.ts';

const root = join(import.meta.dirname, '..');
const destination = resolve(process.argv[2] ?? join(root, 'tarballs'));
const packages = [{ name: '@writ/cli', folder: join(root, 'apps/cli') }, ...libraries()];

await import('./build-libraries.ts');
mkdirSync(destination, { recursive: true });
for (const { name, folder } of packages) pack(name, folder);
console.log(`Packed ${packages.length} packages into ${destination}`);

/** pnpm's first pass points the exports at `dist` and pins the workspace's versions. The second adds what lies outside the folder. */
function pack(name: string, folder: string) {
  const work = mkdtempSync(join(tmpdir(), 'writ-pack-'));
  const staged = join(work, 'package');
  const run = (cwd: string, program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    run(folder, 'pnpm', 'pack', '--pack-gzip-level', '0', '--out', join(work, 'first.tgz'));
    run(work, 'tar', '-xzf', 'first.tgz');
    for (const file of ['CHANGELOG.md', 'LICENSE']) cpSync(join(root, file), join(staged, file));
    copyManual(folder, staged, name === '@writ/cli' ? wholeManual() : []);

    // The scripts and their tools work only in the workspace, and some of those tools are never published.
    const file = join(staged, 'package.json');
    const { scripts: _, devDependencies: __, ...manifest } = JSON.parse(readFileSync(file, 'utf8'));
    const files = [...manifest.files, MANUAL, 'CHANGELOG.md'];
    writeFileSync(file, `${JSON.stringify({ ...manifest, files }, null, 2)}\n`);
    run(staged, 'pnpm', 'pack', '--out', join(destination, `writ-${basename(name)}.tgz`));
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

// `node pack.ts [FOLDER]` packs the built command and every library, for `npm install FOLDER/*.tgz`. Only pnpm's `pack`
// points a library's exports at its `dist`.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { libraries } from './libraries.ts';

const root = join(import.meta.dirname, '..');
const destination = resolve(process.argv[2] ?? join(root, 'tarballs'));
const packages = [{ name: '@writ/cli', folder: join(root, 'apps/cli') }, ...libraries()];

await import('./build-libraries.ts');
mkdirSync(destination, { recursive: true });
for (const { name, folder } of packages) {
  const tarball = join(destination, `writ-${basename(name)}.tgz`);
  execFileSync('pnpm', ['pack', '--out', tarball], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
}
console.log(`Packed ${packages.length} packages into ${destination}`);

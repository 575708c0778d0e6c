// Turns the pending changesets into the next version of every package, and into a section of CHANGELOG.md.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withRelease } from './changelog.ts';

const root = join(import.meta.dirname, '..');
const read = (path: string) => readFileSync(join(root, path), 'utf8');

const changesets = globSync('.changeset/*.md', { cwd: root }).sort().map(read);
if (changesets.length === 0) throw new Error('there is no changeset. To write one, run: changeset');
// A bad heading is refused here, while the changesets are still there to mend.
withRelease('', '', changesets);

execFileSync(join(root, 'node_modules/.bin/changeset'), ['version'], { cwd: root, stdio: 'inherit' });
const { version } = JSON.parse(read('apps/cli/package.json'));
writeFileSync(join(root, 'CHANGELOG.md'), withRelease(read('CHANGELOG.md'), version, changesets));
// An install from a git URL takes its version from the root, which is no package of the workspace.
writeFileSync(join(root, 'package.json'), read('package.json').replace(/"version": ".*"/, `"version": "${version}"`));
console.log(`Every package is now ${version}. Read CHANGELOG.md before you commit.`);

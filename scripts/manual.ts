// A README links into the repository, which a tarball is not. So each tarball holds the pages that its README links to.
import { cpSync, existsSync, globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const root = join(import.meta.dirname, '..');

/** Their folder in a package. It is laid out as the repository is, so the links between pages stay as they are. */
export const MANUAL = 'manual';

const RELATIVE_LINK = /!?\[([^[\]]*)\]\((?!\w+:)([^\s#)]+)(#[^\s)]*)?\)/g;

/** Paths from the root, as all below are. */
export const wholeManual = () =>
  globSync(['README.md', 'CHANGELOG.md', '{docs,examples}/**'], { cwd: root }).filter(isFile);

/** Copies the pages that the README in `folder` links to, and `others`, and points the staged README at the copies. */
export function copyManual(folder: string, staged: string, others: readonly string[]) {
  const readme = relative(root, join(folder, 'README.md'));
  const linked = [...read(readme).matchAll(RELATIVE_LINK)].map(([, , path = '']) => join(dirname(readme), path));
  const files = [...new Set([...linked.filter(isFile), ...others])];
  const isCopied = (target: string) => files.some((file) => !relative(target, file).startsWith('..'));

  /** A link to what is not copied becomes its text. */
  const relink = (page: string, pathTo: (target: string, written: string) => string) =>
    read(page).replace(RELATIVE_LINK, (link: string, text: string, path: string) => {
      const target = join(dirname(page), path);
      // Code can look like a link.
      if (!existsSync(join(root, target))) return link;
      return isCopied(target) ? link.replace(`](${path}`, `](${pathTo(target, path)}`) : text;
    });

  for (const file of files) {
    const copy = join(staged, MANUAL, file);
    cpSync(join(root, file), copy);
    if (file.endsWith('.md')) writeFileSync(copy, relink(file, asWritten));
  }
  writeFileSync(join(staged, 'README.md'), relink(readme, inManual));
}

const asWritten = (_target: string, written: string) => written;
const inManual = (target: string) => join(MANUAL, target);
const read = (file: string) => readFileSync(join(root, file), 'utf8');
const isFile = (path: string) => statSync(join(root, path)).isFile();

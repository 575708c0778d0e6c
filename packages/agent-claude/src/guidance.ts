import { existsSync, globSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';

/**
 * What a repository tells Claude Code. Its own switch for all of it, `--setting-sources=project`, also lets the
 * repository run hooks and a key helper, and choose where the key is sent. So the parts are handed over one by one.
 */
export interface Guidance {
  /** For `--add-dir`, from which it loads CLAUDE.md, what that imports, and the rules that always hold. */
  readonly folders: readonly string[];
  /** For the system prompt: the files that the model is to read when they apply. */
  readonly index: string;
}

const INSTRUCTIONS = ['CLAUDE.md', '.claude/CLAUDE.md'];
/** The index is one argument, which Linux limits to 128 KiB. */
const LONGEST_SECTION = 48 * 1024;
const LONGEST_FRONT_MATTER = 2000;

const SECTIONS = [
  {
    // A skill that is read as a file runs none of the hooks in its front matter.
    folder: '.claude/skills',
    // A wildcard in the middle of a pattern would pass over a skill that is a link.
    find: (cwd: string) => globSync('*', { cwd }).map((name) => join(name, 'SKILL.md')),
    applies: (frontMatter: string) => !/^disable-model-invocation:\s*true/m.test(frontMatter),
    heading:
      'This repository has skills that the Skill tool does not list. When one fits the task, read and follow it.',
  },
  {
    folder: '.claude/rules',
    find: (cwd: string) => globSync('**/*.md', { cwd }),
    applies: (frontMatter: string) => /^paths:/m.test(frontMatter),
    heading:
      'This repository has rules for certain paths. Read and follow a rule before you work on a path that it names.',
  },
];

export async function findGuidance(cwd: string): Promise<Guidance> {
  const all = foldersFromRoot(await realpath(cwd));
  const existing = (names: readonly string[]) =>
    all.flatMap((folder) => names.map((name) => join(folder, name))).filter((path) => existsSync(path));
  const standIns = existing(INSTRUCTIONS).length > 0 ? [] : existing(['AGENTS.md']);
  const paragraphs = [
    ...standIns.map((path) => `Before you begin, read and follow ${path}.`),
    'Before you work in a subfolder, read and follow any CLAUDE.md on the way down to it.',
    ...(await Promise.all(SECTIONS.map((section) => listFiles(all, section)))),
  ];
  return {
    folders: all.filter((folder) =>
      ['CLAUDE.md', 'CLAUDE.local.md', '.claude'].some((name) => existsSync(join(folder, name))),
    ),
    index: paragraphs.filter(Boolean).join('\n\n'),
  };
}

/** Each folder from the top of the git tree down to `cwd`. Outside a repository, only `cwd`. */
function foldersFromRoot(cwd: string): string[] {
  const folders = [cwd];
  for (let folder = cwd; !existsSync(join(folder, '.git')); folders.unshift(folder)) {
    if (folder === dirname(folder)) return [cwd];
    folder = dirname(folder);
  }
  return folders;
}

async function listFiles(folders: readonly string[], { folder, find, applies, heading }: (typeof SECTIONS)[number]) {
  const [root = ''] = folders;
  let list = '';
  for (const cwd of folders.map((each) => join(each, folder))) {
    for (const name of find(cwd).sort()) {
      const path = join(cwd, name);
      const frontMatter = await readFrontMatter(root, path);
      if (frontMatter === undefined || !applies(frontMatter)) continue;
      const entry = `\n\n${path}\n${frontMatter}`;
      if (Buffer.byteLength(list + entry) > LONGEST_SECTION) return `${heading}${list}\n\nThere are more: ${folder}/`;
      list += entry;
    }
  }
  return list && heading + list;
}

/** Writ reads this outside the sandbox, so a link that leaves the tree is not followed. */
async function readFrontMatter(root: string, path: string): Promise<string | undefined> {
  try {
    const real = await realpath(path);
    if (!real.startsWith(root + sep) || !(await stat(real)).isFile()) return undefined;
    const [, frontMatter = ''] = /^---\r?\n(.*?)\r?\n---/s.exec(new TextDecoder().decode(await readFile(real))) ?? [];
    return frontMatter.slice(0, LONGEST_FRONT_MATTER).replaceAll('\0', '');
  } catch {
    // A broken link, or a file that Claude Code could not read either.
    return undefined;
  }
}

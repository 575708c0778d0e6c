import { existsSync } from 'node:fs';
import { appendFile, cp, mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { newId } from '@writ/kernel';
import type { Git } from '../git/run.ts';
import { type Overrides, readOverrides } from '../git/settings.ts';

/** An empty repository as `git init` makes it on this disk, and the settings that git reads there. */
type Blank = { readonly path: string; readonly overrides: Overrides };

const blanks = new WeakMap<Git, Promise<Blank>>();

export const initBare = (git: Git, path: string): Promise<void> =>
  makeWhole(path, async (draft) => void (await git(['init', '--quiet', '--bare', '--template='], { cwd: draft })));

/**
 * Makes an empty clone of `url` by copying the blank one, so that a fleet starts git once and not for each clone.
 * Returns its settings, unless they may depend on its folder or its remote.
 */
export async function initClone(git: Git, home: string, path: string, url: string): Promise<Overrides | undefined> {
  const blank = blanks.get(git) ?? makeBlank(git, join(home, 'blank.git'));
  blanks.set(git, blank);
  blank.catch(() => blanks.delete(git));
  const { path: source, overrides } = await blank;
  const remote = `[remote "origin"]\n\turl = "${url.replace(/["\\]/g, '\\$&')}"\n\tfetch = +refs/heads/*:refs/remotes/origin/*\n`;
  await makeWhole(path, async (draft) => {
    await cp(source, draft, { recursive: true });
    await appendFile(join(draft, 'config'), remote);
  });
  return overrides.isConditional ? undefined : { ...overrides, origin: overrides.rewritesUrls ? undefined : url };
}

async function makeBlank(git: Git, path: string): Promise<Blank> {
  await initBare(git, path);
  return { path, overrides: await readOverrides(git, path) };
}

/** It is made apart and renamed, so that it is either whole or absent. */
async function makeWhole(path: string, fill: (draft: string) => Promise<void>): Promise<void> {
  if (existsSync(path)) return;
  const draft = `${path}.${newId()}`;
  await mkdir(draft, { recursive: true });
  try {
    await fill(draft);
    await rename(draft, path).catch((error) => {
      if (!existsSync(path)) throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { storeFacts } from '../repository/open.ts';
import type { Site } from './layout.ts';

/* A deferred tree has its branch, and gets its folder on first use. A mark tells it from one whose folder was deleted. */

const markOf = ({ root }: Site) => `${root}.deferred`;

export const isDeferred = (site: Site): boolean => existsSync(markOf(site)) && !existsSync(site.root);

export async function markDeferred(site: Site): Promise<void> {
  await storeFacts(site.repository);
  await writeFile(markOf(site), '');
}

export const unmarkDeferred = (site: Site): Promise<void> => rm(markOf(site), { force: true });

import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { WritError } from '@writ/sdk';
import { getMimeType } from 'hono/utils/mime';
import type { Exchange } from './context.ts';

/** The files here have a hash in their names, and so never change. */
const ASSETS = '/assets/';

/** Serves a folder's files. Any other path is one of the page's own addresses, and gets `index.html`. */
export function servePage(folder: string): (c: Exchange) => Promise<Response> {
  const root = join(folder, sep);
  return async (c) => {
    const isAsset = c.req.path.startsWith(ASSETS);
    for (const name of isAsset ? [c.req.path] : [c.req.path, 'index.html']) {
      const file = join(root, name);
      const content = file.startsWith(root) && (await readFile(file).catch(() => undefined));
      if (!content) continue;
      c.header('Content-Type', getMimeType(file) ?? 'application/octet-stream');
      c.header('Cache-Control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache');
      return c.body(content);
    }
    throw new WritError('not_found', `the page has no file ${c.req.path}`);
  };
}

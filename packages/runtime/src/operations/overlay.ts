import { join, relative, resolve } from 'node:path';
import type { EngineContext, FileEntry, FileRequest } from '@writ/engine-api';
import { realPath } from '@writ/kernel/internal';
import { knownLater } from '../model/state/later.ts';
import { leadsInto } from '../sandbox/paths.ts';

type Send = (request: FileRequest) => Promise<unknown>;

/** What a plan's steps would have written, by real path. Null is deleted, and `unknown` a folder that was filled. */
export type Overlay = Map<string, Uint8Array | null | 'unknown'>;

/** A file engine that reads through the overlay, and writes only to it. */
export function overlaid(overlay: Overlay, send: Send, { cwd, checkPath }: EngineContext): Send {
  const locate = (path: string, access: 'read' | 'write') => {
    const real = realPath(resolve(cwd, path));
    checkPath(real, access);
    return real;
  };
  const below = (folder: string) => [...overlay].filter(([path]) => path !== folder && leadsInto(path, folder));

  /** Undefined where the disk has the answer. */
  function planned(real: string): Uint8Array | null | undefined {
    const found = overlay.has(real) ? overlay.get(real) : [...overlay].findLast(([path]) => leadsInto(real, path))?.[1];
    if (found === 'unknown') throw knownLater();
    return found === undefined || overlay.has(real) ? found : null;
  }

  function put(real: string, content: Uint8Array | null | 'unknown'): void {
    for (const [path] of below(real)) overlay.delete(path);
    overlay.delete(real);
    overlay.set(real, content);
  }

  async function read(path: string): Promise<Uint8Array | null> {
    const bytes = planned(locate(path, 'read'));
    return bytes === undefined ? ((await send({ kind: 'read', path })) as Uint8Array | null) : bytes;
  }

  async function stat(request: FileRequest & { kind: 'stat' }): Promise<FileEntry | null> {
    const { path } = request;
    const real = locate(path, 'read');
    if (below(real).some(([, content]) => content)) return { path, type: 'directory', size: 0 };
    const bytes = planned(real);
    if (bytes === undefined) return (await send(request)) as FileEntry | null;
    return bytes && { path, type: 'file', size: bytes.length };
  }

  /** Only the real engine matches globs, so a folder that would have gained a file is known later. */
  async function list(request: FileRequest & { kind: 'list' }): Promise<FileEntry[]> {
    const real = locate(request.path, 'read');
    if (planned(real) !== undefined) throw knownLater();
    for (const [path, content] of below(real)) {
      const name = join(request.path, relative(real, path));
      if (content === 'unknown' || (content && !(await send({ kind: 'stat', path: name })))) throw knownLater();
    }
    return ((await send(request)) as FileEntry[]).flatMap((entry) => {
      const bytes = overlay.size > 0 ? planned(realPath(resolve(cwd, entry.path))) : undefined;
      return bytes === null ? [] : { ...entry, size: bytes?.length ?? entry.size };
    });
  }

  return async (request) => {
    switch (request.kind) {
      case 'read':
        return read(request.path);
      case 'stat':
        return stat(request);
      case 'list':
        return list(request);
      case 'write':
        for (const { path, bytes } of request.files) put(locate(path, 'write'), bytes);
        return null;
      case 'delete':
        put(locate(request.path, 'write'), null);
        return null;
      case 'copy':
      case 'move': {
        const isFile = (await stat({ kind: 'stat', path: request.from }))?.type === 'file';
        put(locate(request.to, 'write'), isFile ? await read(request.from) : 'unknown');
        if (request.kind === 'move') put(locate(request.from, 'write'), null);
        return null;
      }
    }
  };
}

import { posix } from 'node:path';
import { type Change, type Classified, defineOperation, type Effect, type FileEntry } from '@writ/engine-api';
import { hasCode, WritError } from '@writ/kernel';
import * as z from 'zod';
import { atOnce, type FileCall, onDisk, pathParam, resourceOf, show } from './access.ts';
import { type FileChange, filesAt, restoring } from './undo.ts';

const transfer = z.strictObject({
  from: pathParam('The file or folder'),
  to: pathParam('Its new path, name included. A file there is replaced'),
});
type Transfer = z.infer<typeof transfer>;

const transfers = {
  ...onDisk,
  params: transfer,
  positionals: ['from', 'to'],
  output: () => z.object({ from: z.string(), to: z.string() }),
  effect: 'write',
  resource: ({ to }: Transfer) => resourceOf(to),
} as const;

export const list = defineOperation({
  ...onDisk,
  name: 'list',
  summary: 'List a folder, in name order',
  params: () =>
    z.strictObject({
      path: z.string().min(1).default('.').describe('The folder'),
      glob: z
        .array(z.string())
        .optional()
        .describe('Patterns relative to the folder, such as **/*.md. A leading ! excludes'),
      recursive: z.boolean().optional().describe('Include what its folders hold'),
      limit: z.int().positive().optional().describe('The most entries to return'),
    }),
  positionals: ['path'],
  output: () => z.array(z.object({ path: z.string(), type: z.enum(['file', 'directory', 'link']), size: z.int() })),
  effect: 'read',
  resource: ({ path = '.' }) => resourceOf(path),
  reach: ({ path = '.' }) => ({ paths: { read: [path] } }),
  perform: async ({ path, glob = [], recursive = false, limit }, { call }) =>
    (await call({ kind: 'list', path, glob, recursive })).slice(0, limit),
});

export const stat = defineOperation({
  ...onDisk,
  name: 'stat',
  summary: 'Tell a file from a folder',
  params: () => z.strictObject({ path: pathParam('The file or folder') }),
  positionals: ['path'],
  output: () =>
    z.object({
      path: z.string(),
      type: z.enum(['file', 'directory', 'link']),
      size: z.int(),
      folder: z.string().describe('The folder that holds it'),
    }),
  effect: 'read',
  resource: ({ path }) => resourceOf(path),
  reach: ({ path }) => ({ paths: { read: [path] } }),
  async perform({ path }, { call }) {
    const entry = await call({ kind: 'stat', path });
    if (!entry) throw new WritError('not_found', `there is no file or folder ${path}`);
    return { ...entry, folder: posix.dirname(path) };
  },
});

export const copy = defineOperation({
  ...transfers,
  name: 'copy',
  summary: 'Copy a file or folder',
  reach: ({ from, to }) => ({
    paths: { read: [from], write: [to] },
    actions: [on(to, 'copy', 'write'), on(from, 'read', 'read')],
  }),
  recovery: 'idempotent',
  undo: restoring((params: Transfer, { call }) => copies(call, params)),
  preview: async (params, { call }) => ({ changes: await arrivals(call, params) }),
  async perform({ from, to }, { call }) {
    await call({ kind: 'copy', from, to });
    return { from, to };
  },
});

export const move = defineOperation<Transfer, Transfer, 'file'>({
  ...transfers,
  name: 'move',
  summary: 'Move or rename a file or folder',
  reach: ({ from, to }) => ({
    paths: { read: [from], write: [from, to] },
    actions: [on(from, 'move', 'write'), on(to, 'move', 'write'), on(from, 'read', 'read')],
  }),
  recovery: {
    ...atOnce,
    before: async ({ from }, { call }) => ({ existed: await exists(call, from) }),
    async find({ from, to }, { call, before }) {
      if (!before?.existed || (await exists(call, from))) return { state: 'absent' };
      if (await exists(call, to)) return { state: 'landed', output: { from, to } };
      return { state: 'unclear', reason: `neither ${from} nor ${to} exists` };
    },
  },
  undo: restoring(async (params: Transfer, { call }) => [
    ...(await removals(call, params.from)),
    ...(await copies(call, params)),
  ]),
  preview: async (params, { call }) => ({
    changes: [...(await departures(call, params.from)), ...(await arrivals(call, params))],
  }),
  async perform({ from, to }, { call }) {
    await call({ kind: 'move', from, to });
    return { from, to };
  },
});

export const remove = defineOperation({
  ...onDisk,
  name: 'delete',
  summary: 'Delete a file or folder, if it is there',
  params: () =>
    z.strictObject({
      path: pathParam('The file or folder'),
      recursive: z.boolean().optional().describe('Delete a folder with all that it holds'),
    }),
  positionals: ['path'],
  output: () => z.object({ path: z.string() }),
  effect: 'destroy',
  resource: ({ path }) => resourceOf(path),
  reach: ({ path }) => ({ paths: { write: [path] } }),
  recovery: 'idempotent',
  undo: restoring(({ path }: { path: string }, { call }) => removals(call, path)),
  preview: async ({ path }, { call }) =>
    (await exists(call, path)) ? { changes: await departures(call, path) } : { changes: [], output: { path } },
  async perform({ path, recursive = false }, { call }) {
    await call({ kind: 'delete', path, recursive }).catch((error) => {
      if (!hasCode(error, 'not_found')) throw error;
    });
    return { path };
  },
});

/** Before a run, the path may be still to come. */
function on(path: string | undefined, operation: string, effect: Effect): Classified {
  return { operation, effect, ...(path !== undefined && { resource: resourceOf(path) }) };
}

async function removals(call: FileCall, path: string): Promise<FileChange[]> {
  return (await filesAt(call, path)).map(({ path, bytes }) => ({ path, before: bytes, after: null }));
}

async function copies(call: FileCall, { from, to }: Transfer): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  for (const { path: source, bytes } of await filesAt(call, from)) {
    const path = posix.join(to, posix.relative(from, source));
    changes.push({ path, before: await call({ kind: 'read', path }), after: bytes });
  }
  return changes;
}

async function departures(call: FileCall, path: string): Promise<Change[]> {
  return (await contents(call, path)).map(({ path, text }) => ({ subject: path, before: text, after: null }));
}

async function arrivals(call: FileCall, { from, to }: Transfer): Promise<Change[]> {
  const changes: Change[] = [];
  for (const { path, text } of await contents(call, from)) {
    const subject = posix.join(to, posix.relative(from, path));
    const old = await call({ kind: 'stat', path: subject });
    const before = old && (await describe(call, old));
    if (before !== text) changes.push({ subject, before, after: text });
  }
  return changes;
}

/** Each file at or below a path, or the folder itself if it holds none. */
async function contents(call: FileCall, path: string): Promise<{ path: string; text: string | null }[]> {
  const root = await call({ kind: 'stat', path });
  if (!root) throw new WritError('not_found', `there is no file or folder ${path}`);
  const below = root.type === 'directory' ? await call({ kind: 'list', path, recursive: true }) : [];
  const files = below.filter((entry) => entry.type !== 'directory');
  const found = [];
  for (const entry of files.length > 0 ? files : [root])
    found.push({ path: entry.path, text: await describe(call, entry) });
  return found;
}

async function describe(call: FileCall, { path, type, size }: FileEntry): Promise<string | null> {
  if (type !== 'file') return `(a ${type})\n`;
  return size > 2 ** 20 ? `(${size} bytes)\n` : show(await call({ kind: 'read', path }));
}

const exists = async (call: FileCall, path: string) => (await call({ kind: 'stat', path })) !== null;

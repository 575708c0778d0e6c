import { defineOperation } from '@writ/engine-api';
import { sha256, WritError } from '@writ/kernel';
import * as z from 'zod';
import {
  atOnce,
  hashOf,
  onDisk,
  pathParam,
  readExisting,
  resourceOf,
  show,
  toText,
  untilUndisturbed,
} from './access.ts';
import { restoring } from './undo.ts';

const NOTHING = new Uint8Array();

const path = pathParam("The file, relative to the step's directory");
const encoding = z.enum(['utf8', 'base64']).optional().describe('How `content` is spelled. Default: utf8');
const params = z.strictObject({
  path,
  content: z.string().describe('The text, exactly as it is to be stored'),
  encoding,
});
type Params = z.infer<typeof params>;

const writesContent = {
  ...onDisk,
  params,
  positionals: ['path', 'content'],
  output: () => z.object({ path: z.string(), bytes: z.int().describe('How many bytes were written') }),
  effect: 'write',
  resource: ({ path }: Params) => resourceOf(path),
  reach: ({ path }: Params) => ({ paths: { write: [path] } }),
} as const;

export const read = defineOperation({
  ...onDisk,
  name: 'read',
  summary: 'Read a file',
  params: () => z.strictObject({ path, encoding }),
  positionals: ['path'],
  output: () => z.object({ path: z.string(), content: z.string() }),
  effect: 'read',
  resource: ({ path }) => resourceOf(path),
  reach: ({ path }) => ({ paths: { read: [path] } }),
  async perform({ path, encoding }, { call }) {
    const bytes = await readExisting(call, path);
    return { path, content: encoding === 'base64' ? Buffer.from(bytes).toString('base64') : toText(bytes, path) };
  },
});

export const write = defineOperation({
  ...writesContent,
  name: 'write',
  summary: 'Create or replace a file, and any folder that it needs',
  recovery: 'idempotent',
  undo: restoring(async (params: Params, { call }) => [
    { path: params.path, before: await call({ kind: 'read', path: params.path }), after: bytesOf(params) },
  ]),
  async preview(params, { call }) {
    const before = show(await call({ kind: 'read', path: params.path }));
    const after = show(bytesOf(params));
    return before === after
      ? { changes: [], output: outputOf(params) }
      : { changes: [{ subject: params.path, before, after }] };
  },
  async perform(params, { call }) {
    await call({ kind: 'write', files: [{ path: params.path, bytes: bytesOf(params) }] });
    return outputOf(params);
  },
});

export const append = defineOperation<Params, ReturnType<typeof outputOf>, 'file'>({
  ...writesContent,
  name: 'append',
  summary: 'Add to the end of a file, creating it if need be',
  recovery: {
    ...atOnce,
    async before({ path }, { call }) {
      const bytes = (await call({ kind: 'read', path })) ?? NOTHING;
      return { size: bytes.length, hash: sha256(bytes) };
    },
    async find(params, { call, before }) {
      const bytes = await call({ kind: 'read', path: params.path });
      const [now, size] = [Buffer.from(bytes ?? NOTHING), Number(before?.size)];
      if (sha256(now.subarray(0, size)) !== before?.hash) {
        return { state: 'unclear', reason: `${params.path} has been rewritten since the append began` };
      }
      // Other steps may have appended too, before this one or after it.
      const landed = bytes !== null && now.includes(bytesOf(params), size);
      return landed ? { state: 'landed', output: outputOf(params) } : { state: 'absent' };
    },
  },
  undo: restoring(async (params: Params, { call }) => {
    const before = await call({ kind: 'read', path: params.path });
    return [{ path: params.path, before, after: appended(before, params) }];
  }),
  async preview(params, { call }) {
    const old = await call({ kind: 'read', path: params.path });
    return { changes: [{ subject: params.path, before: show(old), after: show(appended(old, params)) }] };
  },
  perform: (params, { call, sleep }) =>
    untilUndisturbed(sleep, async () => {
      const { path } = params;
      const old = await call({ kind: 'read', path });
      await call({ kind: 'write', files: [{ path, bytes: appended(old, params), replaces: hashOf(old) }] });
      return outputOf(params);
    }),
});

function bytesOf({ path, content, encoding }: Params): Buffer {
  if (encoding !== 'base64') return Buffer.from(content);
  const bytes = Buffer.from(content, 'base64');
  // Node skips what is not base64, which would store something else than was meant.
  if (bytes.toString('base64').replace(/=/g, '') === content.replace(/[=\s]/g, '')) return bytes;
  throw new WritError('invalid', `the content for ${path} is not base64`);
}

const appended = (old: Uint8Array | null, params: Params) => Buffer.concat([old ?? NOTHING, bytesOf(params)]);
const outputOf = (params: Params) => ({ path: params.path, bytes: bytesOf(params).length });

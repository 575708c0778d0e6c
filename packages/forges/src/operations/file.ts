import type { Operation, Undo } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import type { FileAt, ForgeApi, Rest } from '../api/api.ts';
import type { FileEntry } from '../api/things.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { reversal } from '../table/undo.ts';
import { blobSha, bytesOf, contentOf, entryOf } from './contents.ts';

type Edit = z.infer<ReturnType<typeof edit>>;
type Put = { content: FileEntry; commit: { sha: string; html_url: string } | null };

const PROBED_COMMITS = 100;

const target = (api: ForgeApi) => ({
  repo: field.repo(api),
  path: field.required('The path from the root of the repository'),
});
const file = () => shape.fileEntry().extend({ content: z.string(), encoding: z.enum(['utf-8', 'base64']) });
const edit = (api: ForgeApi) =>
  z.strictObject({
    ...target(api),
    content: z.string().describe('The whole content of the file'),
    encoding: z.enum(['utf-8', 'base64']).default('utf-8').describe('How content is written'),
    message: field.text('The commit message. Default: "Update PATH"'),
    branch: field.text('An existing branch. Default: the default branch'),
  });

/** The forge keeps the earlier content, so only its name is journaled. */
const revertFile = (api: ForgeApi): Undo<Edit, unknown, 'rest'> => ({
  summary: 'commits the earlier content',
  before: async (params, { call }) => ({ blob: (await statFile(api, params, params.branch, call))?.sha ?? null }),
  async inspect({ params, before }, { call }) {
    const written = blobSha(bytesOf(params));
    if (before.blob === written) return [];
    const now = await statFile(api, params, params.branch, call);
    if ((now?.sha ?? null) === before.blob) return reversal(api, subject(params), null);
    if (now?.sha !== written) return reversal(api, subject(params), { reason: 'somebody has changed it since' });
    const message = `Revert "${messageOf(params).split('\n')[0]}"`;
    const remove = () => api.files.delete(call, { ...params, message, replaces: written });
    const restore = async () => {
      const content = (await api.files.blob(call, params.repo, String(before.blob))).toString('base64');
      return put(api, { ...params, content, encoding: 'base64', message }, now, call);
    };
    return reversal(
      api,
      subject(params),
      before.blob ? { does: 'file put', perform: restore } : { does: 'file delete', perform: remove },
    );
  },
});

export const fileOperations = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'file get',
    summary: 'Read a file as text, or null if there is none',
    effect: 'read',
    positionals: ['repo', 'path'],
    params: () =>
      z.strictObject({ ...target(api), ref: field.text('A branch, tag or commit. Default: the default branch') }),
    output: () => file().nullable(),
    perform: (params, { call }) => readFile(api, params, params.ref, call),
  }),
  restOperation(api, {
    name: 'file put',
    summary: 'Commit the content of one file',
    effect: 'write',
    positionals: ['repo', 'path'],
    params: () => edit(api).extend({ sha: field.text('Fail unless this is the blob being replaced') }),
    output: () =>
      z.object({
        content: shape.fileEntry(),
        commit: z.object({ sha: z.string(), html_url: z.string() }).nullable().describe('Null if nothing differed'),
      }),
    async preview(params, { call }) {
      const current = await readFile(api, params, params.branch, call);
      const [before, after] = [current && shown(current), shown(contentOf(bytesOf(params)))];
      return { changes: before === after ? [] : [{ subject: subject(params), before, after }] };
    },
    async perform(params, { call, before }): Promise<Put> {
      const current = before ? (before.file as FileEntry | null) : await statFile(api, params, params.branch, call);
      if (params.sha !== undefined && params.sha !== current?.sha) {
        throw new WritError('conflict', `${subject(params)} is not at ${params.sha}`, { hint: 'Read the file again.' });
      }
      // A forge would make an empty commit, and would make another on every repeat.
      if (current?.sha === blobSha(bytesOf(params))) return { content: current, commit: null };
      return put(api, params, current, call);
    },
    undo: revertFile(api),
    recovery: {
      // The write names the blob that it replaces.
      rejectsDuplicates: true,
      async before(params, { call }) {
        const [latest] = await api.files.history(call, at(params, params.branch), 1);
        return { commit: latest?.sha ?? null, file: await statFile(api, params, params.branch, call) };
      },
      async find(params, { call, before }) {
        const commits = await api.files.history(call, at(params, params.branch), PROBED_COMMITS);
        const known = commits.findIndex(({ sha }) => sha === before?.commit);
        if (known < 0 && commits.length === PROBED_COMMITS) {
          return { state: 'unclear', reason: `${subject(params)} has had ${PROBED_COMMITS} or more commits since` };
        }
        for (const { sha, html_url, commit } of commits.slice(0, known < 0 ? undefined : known).reverse()) {
          if (commit.message.trim() !== messageOf(params).trim()) continue;
          const content = await statFile(api, params, sha, call);
          if (content?.sha === blobSha(bytesOf(params))) return landedIf<Put>({ content, commit: { sha, html_url } });
        }
        return { state: 'absent' };
      },
    },
  }),
  ensureOperation(api, {
    name: 'file ensure',
    summary: 'Commit a file only if its content differs',
    does: ['file put'],
    positionals: ['repo', 'path'],
    params: () => edit(api),
    output: file,
    subject,
    read: (params, call) => readFile(api, params, params.branch, call),
    wanted: (params) => contentOf(bytesOf(params)),
    show: shown,
    undo: revertFile(api),
    async write(params, current, call) {
      return { ...(await put(api, params, current, call)).content, ...contentOf(bytesOf(params)) };
    },
  }),
];

const at = ({ repo, path }: FileAt, ref: string | undefined): FileAt => ({ repo, path, ref });

async function statFile(api: ForgeApi, place: FileAt, ref: string | undefined, call: Rest): Promise<FileEntry | null> {
  const stored = await api.files.get(call, at(place, ref));
  return stored && entryOf(stored);
}

async function readFile(api: ForgeApi, place: FileAt, ref: string | undefined, call: Rest) {
  const stored = await api.files.get(call, at(place, ref));
  return (
    stored && { ...entryOf(stored), ...contentOf(stored.bytes ?? (await api.files.blob(call, place.repo, stored.sha))) }
  );
}

async function put(api: ForgeApi, params: Edit, current: FileEntry | null, call: Rest): Promise<Put> {
  const change = { message: messageOf(params), bytes: bytesOf(params), replaces: current?.sha };
  const { content, commit } = await api.files.put(call, { ...params, ...change });
  return { content: entryOf(content), commit: { sha: commit.sha, html_url: commit.html_url } };
}

function messageOf({ message, path }: Edit): string {
  return message ?? `Update ${path}`;
}

function subject({ repo, path, branch }: Edit): string {
  return `${path} in ${repo}${branch ? ` on ${branch}` : ''}`;
}

function shown({ content, encoding }: { content?: unknown; encoding?: unknown }): string {
  return encoding === 'base64' ? `binary, blob ${blobSha(Buffer.from(String(content), 'base64'))}\n` : String(content);
}

import type { Undo } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import {
  blobSha,
  bytesOf,
  contentOf,
  contentsUrl,
  entryOf,
  type FileEntry,
  readFile,
  statFile,
} from '../rest/contents.ts';
import { inRepo } from '../rest/path.ts';
import { type Rest, send, view } from '../rest/requests.ts';
import { ensureOperation } from '../table/ensure.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { reversal } from '../table/undo.ts';

type Edit = z.infer<ReturnType<typeof edit>>;
type Commit = { sha: string; html_url: string };
type Put = { content: FileEntry; commit: Commit | null };

const PROBED_COMMITS = 100;

const target = () => ({ repo: field.repo(), path: field.required('The path from the root of the repository') });
const file = () => shape.fileEntry().extend({ content: z.string(), encoding: z.enum(['utf-8', 'base64']) });
const edit = () =>
  z.strictObject({
    ...target(),
    content: z.string().describe('The whole content of the file'),
    encoding: z.enum(['utf-8', 'base64']).default('utf-8').describe('How content is written'),
    message: field.text('The commit message. Default: "Update PATH"'),
    branch: field.text('An existing branch. Default: the default branch'),
  });

/** GitHub keeps the earlier content, so only its name is journaled. */
const revertFile: Undo<Edit, unknown, 'rest'> = {
  summary: 'commits the earlier content',
  before: async (params, { call }) => ({ blob: (await statFile(params, params.branch, call))?.sha ?? null }),
  async inspect({ params, before }, { call }) {
    const written = blobSha(bytesOf(params));
    if (before.blob === written) return [];
    const now = await statFile(params, params.branch, call);
    if ((now?.sha ?? null) === before.blob) return reversal(subject(params), null);
    if (now?.sha !== written) return reversal(subject(params), { reason: 'somebody has changed it since' });
    const message = `Revert "${messageOf(params).split('\n')[0]}"`;
    const remove = () => send(call, 'DELETE', contentsUrl(params), { message, sha: written, branch: params.branch });
    const restore = async () => {
      const { content } = await view<{ content: string }>(
        call,
        inRepo(params.repo, 'git', 'blobs', String(before.blob)),
      );
      return put({ ...params, content, encoding: 'base64', message }, now, call);
    };
    return reversal(
      subject(params),
      before.blob ? { does: 'file put', perform: restore } : { does: 'repos delete-file', perform: remove },
    );
  },
};

export const fileOperations = [
  restOperation({
    name: 'file get',
    summary: 'Read a file as text, or null if there is none',
    effect: 'read',
    positionals: ['repo', 'path'],
    params: () =>
      z.strictObject({ ...target(), ref: field.text('A branch, tag or commit. Default: the default branch') }),
    output: () => file().nullable(),
    perform: (params, { call }) => readFile(params, params.ref, call),
  }),
  restOperation({
    name: 'file put',
    summary: 'Commit the content of one file',
    effect: 'write',
    positionals: ['repo', 'path'],
    params: () => edit().extend({ sha: field.text('Fail unless this is the blob being replaced') }),
    output: () =>
      z.object({
        content: shape.fileEntry(),
        commit: z.object({ sha: z.string(), html_url: z.string() }).nullable().describe('Null if nothing differed'),
      }),
    async preview(params, { call }) {
      const current = await readFile(params, params.branch, call);
      const [before, after] = [current && shown(current), shown(contentOf(bytesOf(params)))];
      return { changes: before === after ? [] : [{ subject: subject(params), before, after }] };
    },
    async perform(params, { call, before }): Promise<Put> {
      const current = before ? (before.file as FileEntry | null) : await statFile(params, params.branch, call);
      if (params.sha !== undefined && params.sha !== current?.sha) {
        throw new WritError('conflict', `${subject(params)} is not at ${params.sha}`, { hint: 'Read the file again.' });
      }
      // GitHub would make an empty commit, and would make another on every repeat.
      if (current?.sha === blobSha(bytesOf(params))) return { content: current, commit: null };
      return put(params, current, call);
    },
    undo: revertFile,
    recovery: {
      // The write names the blob that it replaces.
      rejectsDuplicates: true,
      async before(params, { call }) {
        const [latest] = await history(params, 1, call);
        return { commit: latest?.sha ?? null, file: await statFile(params, params.branch, call) };
      },
      async find(params, { call, before }) {
        const commits = await history(params, PROBED_COMMITS, call);
        const known = commits.findIndex(({ sha }) => sha === before?.commit);
        if (known < 0 && commits.length === PROBED_COMMITS) {
          return { state: 'unclear', reason: `${subject(params)} has had ${PROBED_COMMITS} or more commits since` };
        }
        for (const { sha, html_url, commit } of commits.slice(0, known < 0 ? undefined : known).reverse()) {
          if (commit.message.trim() !== messageOf(params).trim()) continue;
          const content = await statFile(params, sha, call);
          if (content?.sha === blobSha(bytesOf(params))) return landedIf<Put>({ content, commit: { sha, html_url } });
        }
        return { state: 'absent' };
      },
    },
  }),
  ensureOperation({
    name: 'file ensure',
    summary: 'Commit a file only if its content differs',
    does: ['file put'],
    positionals: ['repo', 'path'],
    params: edit,
    output: file,
    subject,
    read: (params, call) => readFile(params, params.branch, call),
    wanted: (params) => contentOf(bytesOf(params)),
    show: shown,
    undo: revertFile,
    async write(params, current, call) {
      return { ...(await put(params, current, call)).content, ...contentOf(bytesOf(params)) };
    },
  }),
];

async function put(params: Edit, current: FileEntry | null, call: Rest): Promise<Put> {
  const { content, commit } = await send<{ content: FileEntry; commit: Commit }>(call, 'PUT', contentsUrl(params), {
    message: messageOf(params),
    content: bytesOf(params).toString('base64'),
    branch: params.branch,
    sha: current?.sha,
  });
  return { content: entryOf(content), commit: { sha: commit.sha, html_url: commit.html_url } };
}

/** The latest commits that touch the file. An empty repository answers 409. */
async function history({ repo, path, branch }: Edit, count: number, call: Rest) {
  const query = { path, sha: branch, per_page: count };
  const reply = await call({ method: 'GET', url: inRepo(repo, 'commits'), query, accept: [404, 409] });
  return reply.status === 200 ? (reply.body as (Commit & { commit: { message: string } })[]) : [];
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

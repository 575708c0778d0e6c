import { type Commit, type FileAt, type FileEntry, type Files, send, view } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { inRepo } from '../rest/path.ts';

type Stored = FileEntry & { readonly type: string; readonly encoding: string; readonly content?: string };

const urlOf = ({ repo, path }: FileAt) => inRepo(repo, 'contents', ...path.split('/'));

export const files: Files = {
  async get(call, file) {
    // GitHub's default media type stops at 1 MB.
    const headers = { accept: 'application/vnd.github.object+json' };
    const { status, body } = await call({
      method: 'GET',
      url: urlOf(file),
      query: { ref: file.ref },
      headers,
      accept: [404],
    });
    if (status === 404) return null;
    const stored = body as Stored;
    // Above that size it gives the content only as a blob.
    if (stored.type === 'file')
      return stored.encoding === 'none' ? stored : { ...stored, bytes: Buffer.from(stored.content ?? '', 'base64') };
    const type = stored.type === 'dir' || !stored.type ? 'directory' : stored.type;
    throw new WritError('invalid', `"${file.path}" in ${file.repo} is a ${type}, not a file`, {
      hint: 'To list a directory, use: writ github repos get-content OWNER/REPO PATH',
    });
  },
  blob: async (call, repo, sha) =>
    Buffer.from((await view<{ content: string }>(call, inRepo(repo, 'git', 'blobs', sha))).content, 'base64'),
  put: (call, { message, bytes, branch, replaces, ...file }) =>
    send(call, 'PUT', urlOf(file), { message, content: bytes.toString('base64'), branch, sha: replaces }),
  delete: (call, { message, branch, replaces, ...file }) =>
    send(call, 'DELETE', urlOf(file), { message, sha: replaces, branch }),
  async history(call, { repo, path, ref }, count) {
    const query = { path, sha: ref, per_page: count };
    // An empty repository answers 409.
    const reply = await call({ method: 'GET', url: inRepo(repo, 'commits'), query, accept: [404, 409] });
    return reply.status === 200 ? (reply.body as Commit[]) : [];
  },
};

import { type Commit, type FileAt, type FileEntry, type Files, get, orNull, send } from '@writ/forges';
import { hasCode, WritError } from '@writ/kernel';
import { inRepo, list } from './requests.ts';

type Stored = FileEntry & { type: string; content: string | null };

const urlOf = ({ repo, path }: FileAt) => inRepo(repo, 'contents', ...path.split('/'));

export const files: Files = {
  async get(call, file) {
    const stored = await get<Stored | Stored[]>(call, urlOf(file), { ref: file.ref });
    // An empty repository gives an empty list for any path.
    if (!stored || (Array.isArray(stored) && stored.length === 0)) return null;
    if (!Array.isArray(stored) && stored.type === 'file') {
      return stored.content || stored.size === 0
        ? { ...stored, bytes: Buffer.from(stored.content ?? '', 'base64') }
        : stored;
    }
    throw new WritError(
      'invalid',
      `"${file.path}" in ${file.repo} is a ${Array.isArray(stored) ? 'directory' : stored.type}, not a file`,
      {
        hint: 'To list a directory, use: writ gitea repository get-contents OWNER/REPO PATH',
      },
    );
  },
  async blob(call, repo, sha) {
    const { body } = await call({ method: 'GET', url: inRepo(repo, 'git', 'blobs', sha) });
    const { content, size } = body as Stored;
    if (content || size === 0) return Buffer.from(content ?? '', 'base64');
    throw new WritError(
      'too_large',
      `the file has ${size} bytes, which is more than this Gitea gives through its API`,
      { hint: 'Clone the repository.' },
    );
  },
  put: (call, { message, bytes, branch, replaces, ...file }) =>
    send(call, replaces ? 'PUT' : 'POST', urlOf(file), {
      message,
      content: bytes.toString('base64'),
      branch,
      sha: replaces,
    }),
  delete: (call, { message, branch, replaces, ...file }) =>
    send(call, 'DELETE', urlOf(file), { message, sha: replaces, branch }),
  async history(call, { repo, path, ref }, limit) {
    const query = { path, sha: ref, stat: false, files: false, verification: false };
    // An empty repository answers 409.
    const found = await orNull(list<Commit>(call, inRepo(repo, 'commits'), { query, limit })).catch((error) =>
      hasCode(error, 'conflict') ? null : Promise.reject(error),
    );
    return found ?? [];
  },
};

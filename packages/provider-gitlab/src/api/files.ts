import { blobSha, type FileEdit, type Files, get, orNull, type Rest, send, view } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { commitOf, repos, type StoredCommit } from './repos.ts';
import { inProject, list } from './requests.ts';

type Stored = Record<'file_name' | 'file_path' | 'blob_id' | 'last_commit_id' | 'content', string> & { size: number };

const read = (call: Rest, repo: string, path: string, ref = 'HEAD') =>
  get<Stored>(call, inProject(repo, 'repository', 'files', path), { ref });

export const files: Files = {
  async get(call, { repo, path, ref }) {
    const file = await read(call, repo, path, ref);
    return (
      file && {
        name: file.file_name,
        path: file.file_path,
        sha: file.blob_id,
        size: file.size,
        bytes: Buffer.from(file.content, 'base64'),
      }
    );
  },
  blob: async (call, repo, sha) =>
    Buffer.from((await view<Stored>(call, inProject(repo, 'repository', 'blobs', sha))).content, 'base64'),
  async put(call, { bytes, ...edit }) {
    const action = {
      action: edit.replaces ? 'update' : 'create',
      content: bytes.toString('base64'),
      encoding: 'base64',
    };
    const { sha, html_url } = await commit(call, edit, action);
    const { path } = edit;
    return {
      content: { name: path.slice(path.lastIndexOf('/') + 1), path, sha: blobSha(bytes), size: bytes.length },
      commit: { sha, html_url },
    };
  },
  delete: (call, edit) => commit(call, edit, { action: 'delete' }),
  history: async (call, { repo, path, ref }, limit) =>
    (
      (await orNull(
        list<StoredCommit>(call, inProject(repo, 'repository', 'commits'), { query: { path, ref_name: ref }, limit }),
      )) ?? []
    ).map(commitOf),
};

/** The route for one file does not name the commit that it makes. GitLab guards a change by the file's last commit. */
async function commit(
  call: Rest,
  { repo, path, message, replaces, ...edit }: FileEdit & { replaces: string | undefined },
  action: object,
) {
  const branch = edit.branch ?? ((await repos.view(call, repo)).default_branch || 'main');
  const current = replaces ? await read(call, repo, path, branch) : undefined;
  if (current?.blob_id !== replaces)
    throw new WritError('conflict', `${path} in ${repo} has changed`, { hint: 'Read the file again.' });
  const actions = [{ ...action, file_path: path, ...(current && { last_commit_id: current.last_commit_id }) }];
  return commitOf(
    await send(call, 'POST', inProject(repo, 'repository', 'commits'), { branch, commit_message: message, actions }),
  );
}

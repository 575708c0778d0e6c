import type { ChangedFile, Check, Numbered, Rest } from '@writ/forges';
import { WritError } from '@writ/kernel';
import { inProject, list } from './requests.ts';

type Diff = Record<'old_path' | 'new_path' | 'diff', string> &
  Partial<Record<'new_file' | 'deleted_file' | 'renamed_file' | 'too_large' | 'collapsed', boolean>>;

export const requestUrl = ({ repo, number }: Numbered) => inProject(repo, 'merge_requests', number);

const CONCLUSIONS: Readonly<Record<string, string>> = {
  success: 'success',
  failed: 'failure',
  canceled: 'cancelled',
  skipped: 'skipped',
  manual: 'action_required',
};

/** The state of a pipeline or a job, as that of a check. */
export function progressOf(status: string): Pick<Check, 'status' | 'conclusion'> {
  const conclusion = CONCLUSIONS[status] ?? null;
  return { status: conclusion ? 'completed' : status === 'running' ? 'in_progress' : 'queued', conclusion };
}

export async function changedFiles(call: Rest, at: Numbered & { limit?: number }): Promise<ChangedFile[]> {
  return (await list<Diff>(call, `${requestUrl(at)}/diffs`, { limit: at.limit })).map((file) => ({
    filename: file.new_path,
    status: file.new_file ? 'added' : file.deleted_file ? 'removed' : file.renamed_file ? 'renamed' : 'modified',
    additions: file.diff.match(/^\+/gm)?.length ?? 0,
    deletions: file.diff.match(/^-/gm)?.length ?? 0,
    patch: file.diff,
  }));
}

/** GitLab gives each file's hunks without the lines that name it. */
export async function unifiedDiff(call: Rest, at: Numbered): Promise<string> {
  const files = await list<Diff>(call, `${requestUrl(at)}/diffs`);
  const cut = files.find((file) => (file.too_large || file.collapsed) && !file.diff);
  if (cut) {
    throw new WritError(
      'too_large',
      `the diff of ${cut.new_path} in ${at.repo}!${at.number} is larger than GitLab gives`,
      {
        hint: 'Fetch the branch, and use git diff.',
      },
    );
  }
  return files
    .map(({ old_path, new_path, diff, new_file, deleted_file }) => {
      const [from, to] = [new_file ? '/dev/null' : `a/${old_path}`, deleted_file ? '/dev/null' : `b/${new_path}`];
      return `diff --git a/${old_path} b/${new_path}\n${diff.startsWith('@@') ? `--- ${from}\n+++ ${to}\n` : ''}${diff}`;
    })
    .join('');
}

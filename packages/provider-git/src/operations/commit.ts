import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { currentBranch, isAncestor, mustResolve, resolve } from '../program/refs.ts';
import { type Context, git, option, viaGit } from '../program/run.ts';
import { uncommit } from '../undo/local.ts';

type Place = { readonly branch: string | null; readonly parent: string | null };

export const commit = defineOperation({
  name: 'commit',
  summary: 'Commit what is staged',
  params: () =>
    z.strictObject({
      message: z.string().regex(/\S/, 'cannot be empty').describe('The subject, and after a blank line the body'),
      all: z.boolean().optional().describe('Stage changes to tracked files first'),
      allowEmpty: z.boolean().optional().describe('Commit even if nothing has changed'),
    }),
  output: () => z.object({ sha: z.string(), branch: z.string().nullable().describe('Null if HEAD is detached') }),
  effect: 'write',
  ...viaGit,
  recovery: {
    settleMs: 0,
    before: async (_, context): Promise<Place> => ({
      branch: await currentBranch(context),
      parent: await resolve(context, 'HEAD'),
    }),
    async find(_, context) {
      const { branch, parent } = context.before as Place;
      const tip = await resolve(context, refOf(branch));
      if (tip === parent && branch === (await currentBranch(context))) return { state: 'absent' };
      // Git writes the reflog before it moves the branch, so the marker alone proves nothing.
      const sha = tip && (await marked(context, branch));
      if (sha && (await isAncestor(context, sha, tip))) return { state: 'landed', output: { sha, branch } };
      return { state: 'unclear', reason: `HEAD has moved, and ${branch ?? 'it'} does not hold this step's commit` };
    },
  },
  undo: uncommit,
  async perform({ message, all, allowEmpty }, context) {
    const options = [...option('--all', all), ...option('--allow-empty', allowEmpty)];
    await git(context, ['commit', '--quiet', '--cleanup=whitespace', '--file=-', ...options], {
      stdin: message,
      env: { GIT_REFLOG_ACTION: marker(context) },
    });
    const branch = await currentBranch(context);
    return { sha: (await marked(context, branch)) || (await mustResolve(context, 'HEAD', 'commit')), branch };
  },
});

/** The write's key goes in the reflog, which leaves the commit itself as the user wrote it. */
function marker({ key }: Context): string {
  return `commit (writ ${key})`;
}

async function marked(context: Context, branch: string | null): Promise<string> {
  const search = ['--walk-reflogs', '--fixed-strings', `--grep-reflog=${marker(context)}`, '--max-count=1'];
  return (await git(context, ['log', ...search, '--format=%H', refOf(branch), '--'])).trim();
}

function refOf(branch: string | null): string {
  return branch === null ? 'HEAD' : `refs/heads/${branch}`;
}

import { defineOperation } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import { readStanding } from '../drafts/read.ts';
import { type Commit, isDraft, withTrailer } from '../drafts/trailer.ts';
import { refName } from '../names.ts';
import { failure } from '../program/failure.ts';
import { type Context, git, tryGit, viaGit } from '../program/run.ts';

const STATES = ['foreign', 'empty', 'new', 'same', 'conflicting', 'outdated'] as const;
const FALLBACK_IDENTITY = {
  GIT_AUTHOR_NAME: 'Writ',
  GIT_AUTHOR_EMAIL: 'writ@localhost',
  GIT_COMMITTER_NAME: 'Writ',
  GIT_COMMITTER_EMAIL: 'writ@localhost',
};

export const draft = defineOperation({
  name: 'draft',
  summary: "Stage everything, make one commit of it on no branch, and compare that with a remote's branch",
  params: () =>
    z.strictObject({
      branch: refName.describe('The branch that the commit is meant for'),
      base: refName.describe("The remote's branch that the work began from"),
      message: z.string().regex(/\S/, 'cannot be empty').describe('The subject, and after a blank line the body'),
      remote: refName.default('origin').describe("The remote's name. It is not contacted"),
    }),
  positionals: ['branch'],
  output: () =>
    z.object({
      state: z.enum(STATES).describe('How the branch stands to the work'),
      commit: z.string().nullable().describe('Null if there is nothing to send'),
      replaces: z.string().nullable().describe("The branch's tip, if it has one"),
    }),
  effect: 'write',
  ...viaGit,
  resource: ({ branch }) => branch,
  reach: () => ({ paths: { read: ['.'] } }),
  recovery: 'idempotent',
  async perform({ message: text, ...names }, context) {
    const { branch, base } = names;
    if (branch === base) {
      throw new WritError('invalid', `"${branch}" is the base, and a draft needs a branch of its own`);
    }
    const { start, theirs } = await readStanding(context, names);
    const replaces = theirs?.sha ?? null;
    if (theirs && !isDraft(theirs, branch)) return { state: 'foreign' as const, commit: null, replaces };

    await git(context, ['add', '--all']);
    const tree = (await git(context, ['write-tree'])).trim();
    if (tree === start.tree) return { state: 'empty' as const, commit: null, replaces };

    const merged = theirs && (await mergedTree(context, start, theirs));
    if (theirs && merged === tree && theirs.message === withTrailer(text, branch, theirs))
      return { state: 'same' as const, commit: null, replaces };
    const commit = await commitTree(context, tree, start.sha, withTrailer(text, branch, { tree, parents: start.sha }));
    const state: (typeof STATES)[number] = !theirs ? 'new' : merged ? 'outdated' : 'conflicting';
    return { state, commit, replaces };
  },
});

/** What the base would hold once the earlier draft is merged. Undefined if they conflict. */
async function mergedTree(context: Context, start: Commit, theirs: Commit): Promise<string | undefined> {
  if (theirs.parents === start.sha) return theirs.tree;
  const args = ['merge-tree', '--write-tree', '--no-messages', start.sha, theirs.sha];
  const reply = await tryGit(context, args);
  if (reply.exitCode > 1) throw failure(args, reply);
  return reply.exitCode === 0 ? reply.stdout.trim() : undefined;
}

/** Like Writ's commits in a lane, it is by Writ where git knows nobody. */
async function commitTree(context: Context, tree: string, parent: string, stdin: string): Promise<string> {
  const args = ['commit-tree', '-p', parent, tree];
  const reply = await tryGit(context, args, { stdin });
  if (reply.exitCode === 0) return reply.stdout.trim();
  const error = failure(args, reply);
  if (error.code !== 'credential_missing') throw error;
  return (await git(context, args, { stdin, env: FALLBACK_IDENTITY })).trim();
}

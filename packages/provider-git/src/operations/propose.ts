import { defineOperation, type Operation, withoutLogin } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import { readCommit } from '../drafts/read.ts';
import { isDraft } from '../drafts/trailer.ts';
import { refName } from '../names.ts';
import { isAncestor } from '../program/refs.ts';
import { pushUrl } from '../program/remote.ts';
import { type Context, viaGit } from '../program/run.ts';
import { classifyPush } from '../refspec.ts';
import { push, send } from './push.ts';
import type { PinnedPush } from './push-pin.ts';

type Params = { remote: string; branch: string; commit: string; replaces?: string | null | undefined };

const commitId = () => z.string().regex(/^(?!0+$)([0-9a-f]{40}|[0-9a-f]{64})$/, "must be a commit's full id");

const classify = ({ remote = 'origin', branch, commit }: Params) =>
  classifyPush(remote, `${commit}^{commit}:refs/heads/${branch}`);

/** A push under a lease that can lose one commit of Writ's own and no other, and so is a `write`. */
export const propose: Operation = Object.assign(
  defineOperation({
    name: 'propose',
    summary: "Send a commit as a new branch, or in place of that branch's earlier draft",
    params: () =>
      z.strictObject({
        branch: refName.describe('The branch on the remote'),
        commit: commitId().describe('What it is to hold'),
        replaces: commitId().nullish().describe('The draft that it holds now. Default: there must be no such branch'),
        remote: refName.default('origin').describe("The remote's name"),
      }),
    positionals: ['branch', 'commit'],
    output: () =>
      z.object({
        remote: z.string(),
        ref: z.string().describe('Its full name on the remote'),
        commit: z.string().nullable(),
      }),
    effect: 'write',
    ...viaGit,
    resource: (params) => classify(params).resource,
    reach: (params) => ({ actions: [classify(params)] }),
    pin,
    async perform(params, context) {
      const pinned = (context.pinned as PinnedPush | undefined) ?? (await pin(params, context));
      await send(context, params.remote, pinned.url, pinned);
      return { remote: params.remote, ref: pinned.ref, commit: pinned.commit };
    },
  }),
  // Once pinned, it is a push like any other.
  { recovery: push.recovery, undo: push.undo },
);

async function pin({ remote, branch, commit, replaces = null }: Params, context: Context): Promise<PinnedPush> {
  if (replaces) {
    const earlier = await readCommit(context, replaces);
    if (!isDraft(earlier, branch) || !(await isAncestor(context, earlier.parents, commit))) {
      throw new WritError('conflict', `replacing ${branch} would lose a commit that is not Writ's draft`, {
        hint: 'Delete the branch if nothing on it is needed, or choose another name.',
      });
    }
  }
  return { url: withoutLogin(await pushUrl(context, remote)), ref: `refs/heads/${branch}`, commit, replaces };
}

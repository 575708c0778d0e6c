import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { refName, revision } from '../names.ts';
import { refuseAmbiguous } from '../program/ambiguity.ts';
import { currentBranch, resolve } from '../program/refs.ts';
import { git, viaGit } from '../program/run.ts';
import { switchBack } from '../undo/local.ts';

export const switchBranch = defineOperation({
  name: 'switch',
  summary: 'Check out a branch, or create one. It fails rather than overwrite a change',
  params: () =>
    z.strictObject({
      branch: refName.describe('A local branch, or one that exactly one remote has'),
      create: z.boolean().optional().describe('Create it. It must not exist'),
      from: revision.optional().describe('Create it at this commit'),
    }),
  positionals: ['branch'],
  output: () =>
    z.object({ branch: z.string(), commit: z.string().nullable().describe('Null before the first commit') }),
  effect: 'write',
  ...viaGit,
  resource: ({ branch }) => branch,
  recovery: {
    rejectsDuplicates: true,
    before: async ({ branch }, context) => ({ existed: (await resolve(context, `refs/heads/${branch}`)) !== null }),
    async find({ branch, create, from }, context) {
      const mustFail = (create || from) && context.before?.existed;
      if (mustFail || (await currentBranch(context)) !== branch) return { state: 'absent' };
      return { state: 'landed', output: { branch, commit: await resolve(context, 'HEAD') } };
    },
  },
  undo: switchBack,
  async perform({ branch, create, from }, context) {
    await refuseAmbiguous(context, from);
    const where = create || from ? [`--create=${branch}`, '--no-track', ...(from ? [from] : [])] : [branch];
    await git(context, ['switch', '--quiet', '--no-overwrite-ignore', ...where]);
    return { branch, commit: await resolve(context, 'HEAD') };
  },
});

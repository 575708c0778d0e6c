import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { refName, revision } from '../names.ts';
import { mustResolve, resolve } from '../program/refs.ts';
import { type Context, git, viaGit } from '../program/run.ts';
import { untag } from '../undo/local.ts';

/** In characters, with room to spare on every system. */
const LONGEST_ARGUMENT = 16_000;

export const tag = defineOperation({
  name: 'tag',
  summary: 'Create a tag. One that exists is never moved',
  params: () =>
    z.strictObject({
      name: refName.describe('Such as v1.2.0'),
      ref: revision.optional().describe('The commit to tag. Default: HEAD'),
      message: z.string().regex(/\S/, 'cannot be empty').optional().describe('Makes it an annotated tag'),
    }),
  positionals: ['name', 'ref'],
  output: () => z.object({ name: z.string(), commit: z.string() }),
  effect: 'write',
  ...viaGit,
  resource: ({ name }) => name,
  pin: async ({ ref = 'HEAD' }, context) => ({ commit: await mustResolve(context, ref, 'commit') }),
  recovery: {
    rejectsDuplicates: true,
    before: async ({ name }, context) => ({ existed: (await resolve(context, `refs/tags/${name}`)) !== null }),
    async find({ name, ref }, context) {
      const commit = await resolve(context, `refs/tags/${name}^{commit}`);
      if (commit === null || context.before?.existed) return { state: 'absent' };
      if (commit === (await target(context, ref))) return { state: 'landed', output: { name, commit } };
      return { state: 'unclear', reason: `the tag ${name} now exists, at another commit` };
    },
  },
  undo: untag,
  async perform({ name, ref, message }, context) {
    const commit = await target(context, ref);
    // If Writ is killed before it has fed standard input, git goes on and makes a tag with an empty message.
    const stdin = message !== undefined && message.length > LONGEST_ARGUMENT ? message : undefined;
    const source = stdin === undefined ? `--message=${message}` : '--file=-';
    const annotation = message === undefined ? [] : ['--annotate', '--cleanup=whitespace', source];
    await git(context, ['tag', ...annotation, '--', name, commit], { stdin });
    return { name, commit };
  },
});

async function target(context: Context, ref = 'HEAD'): Promise<string> {
  return (context.pinned?.commit as string | undefined) ?? mustResolve(context, ref, 'commit');
}

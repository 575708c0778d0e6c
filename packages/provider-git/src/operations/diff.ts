import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { literally, path, revision } from '../names.ts';
import { refuseAmbiguous } from '../program/ambiguity.ts';
import { failure } from '../program/failure.ts';
import { git, option, tryGit, viaGit } from '../program/run.ts';

const PLAIN_PATCH = ['--no-color', '--no-ext-diff', '--no-textconv', '--src-prefix=a/', '--dst-prefix=b/'];

export const diff = defineOperation({
  name: 'diff',
  summary: 'Show changes as a patch, with a count of lines for each file',
  params: () =>
    z.strictObject({
      range: revision
        .optional()
        .describe('A commit to compare with, or a range such as main...HEAD. Default: the index'),
      paths: z.array(path).optional().describe('Only these files or folders'),
      staged: z.boolean().optional().describe('Compare the index, not the files'),
    }),
  positionals: ['range'],
  output: () =>
    z.object({
      patch: z.string().describe("Cut and marked if it is over the limit on a program's output"),
      files: z.array(
        z.object({
          path: z.string(),
          additions: z.int().nullable().describe('Null for a binary file'),
          deletions: z.int().nullable(),
        }),
      ),
    }),
  effect: 'read',
  ...viaGit,
  reach: ({ paths }) => ({ paths: { read: paths ?? [] } }),
  async perform({ range, paths, staged }, context) {
    // Outside a repository `git diff` would compare two files instead.
    await git(context, ['rev-parse', '--git-dir']);
    await refuseAmbiguous(context, range);
    const selection = [...option('--cached', staged), ...(range ? [range] : []), '--', ...literally(paths)];
    const counts = await git(context, ['diff', '--numstat', '-z', '--find-renames', ...selection]);
    const args = ['diff', ...PLAIN_PATCH, '--find-renames', ...selection];
    const reply = await tryGit(context, args);
    if (reply.exitCode !== 0) throw failure(args, reply);
    return { patch: reply.stdout, files: parseCounts(counts) };
  },
});

/** A record is `added\tdeleted\tpath\0`, or for a rename `added\tdeleted\t\0from\0to\0`. */
function parseCounts(text: string) {
  const count = (field?: string) => (field === '-' ? null : Number(field));
  return Array.from(text.matchAll(/(\d+|-)\t(\d+|-)\t(?:\0[^\0]+\0)?([^\0]+)\0/g), ([, added, deleted, file = '']) => ({
    path: file,
    additions: count(added),
    deletions: count(deleted),
  }));
}

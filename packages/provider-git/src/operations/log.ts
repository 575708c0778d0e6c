import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { literally, path, revision } from '../names.ts';
import { refuseAmbiguous } from '../program/ambiguity.ts';
import { resolve } from '../program/refs.ts';
import { git, option, viaGit } from '../program/run.ts';

const PLACEHOLDERS = { sha: '%H', subject: '%s', body: '%b', author: '%aN', email: '%aE', date: '%aI' };

export const log = defineOperation({
  name: 'log',
  summary: 'List commits, newest first',
  params: () =>
    z.strictObject({
      range: revision.optional().describe('Such as v1.0.0..HEAD. Default: HEAD'),
      paths: z.array(path).optional().describe('Only commits that touch these files or folders'),
      limit: z.int().positive().optional().describe('At most this many'),
    }),
  positionals: ['range'],
  output: () =>
    z.array(
      z.object({
        sha: z.string(),
        subject: z.string(),
        body: z.string(),
        author: z.string().describe("The author's name"),
        email: z.string(),
        date: z.string().describe('When it was authored, in ISO 8601'),
      }),
    ),
  effect: 'read',
  ...viaGit,
  async perform({ range, paths, limit }, context) {
    if (range === undefined && !(await resolve(context, 'HEAD'))) return [];
    await refuseAmbiguous(context, range);
    const format = `--format=${Object.values(PLACEHOLDERS).join('%x00')}`;
    const selection = [...option('--max-count', limit), '--end-of-options', range ?? 'HEAD', '--', ...literally(paths)];
    return parseLog(await git(context, ['log', '-z', format, ...selection]));
  },
});

function parseLog(text: string): Record<keyof typeof PLACEHOLDERS, string>[] {
  const names = Object.keys(PLACEHOLDERS);
  const fields = text.split('\0');
  return Array.from({ length: Math.floor(fields.length / names.length) }, (_, row) =>
    Object.fromEntries(names.map((name, column) => [name, fields[row * names.length + column]?.trimEnd()])),
  ) as Record<keyof typeof PLACEHOLDERS, string>[];
}

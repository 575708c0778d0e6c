import * as z from 'zod';

/** An entry of `packs`: a folder, a package's name, or a commit of a repository. */
export function packEntrySchema() {
  const pin = z.strictObject({
    git: z
      .string()
      .regex(/^[^-\s]/, 'this must be the address of a repository')
      .describe('The repository.'),
    commit: z
      .string()
      .regex(
        /^(?:[\da-f]{40}|[\da-f]{64})$/,
        'a pack is pinned by a whole commit hash, which "writ pack add URL" writes',
      )
      .describe('The commit to use, in full.'),
    ref: z.string().min(1).optional().describe('The branch or tag that `writ pack update` follows.'),
    path: z
      .string()
      .refine((path) => !/^[/\\]|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(path), 'this must be a folder within the repository')
      .optional()
      .describe("The pack's folder within the repository."),
  });
  return z.union([z.string().min(1), pin]);
}

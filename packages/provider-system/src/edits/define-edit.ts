import { defineOperation, type Operation, type OperationContext } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';
import * as z from 'zod';
import { atOnce, hashOf, onDisk, pathParam, resourceOf, untilUndisturbed } from '../files/access.ts';
import { restoring } from '../files/undo.ts';
import { draftBatch, type Editor, type Selection, type Step } from './batch.ts';

/** The parameters that every edit has beside its own. */
export const selection = () =>
  z.strictObject({
    path: pathParam('The file, or with `include` the folder'),
    include: z.array(z.string()).optional().describe('Globs that choose files below the folder, such as **/*.yaml'),
    exclude: z.array(z.string()).optional().describe('Globs to leave out. Default: node_modules and .terraform'),
    matches: z.int().min(0).optional().describe('How many matches each file must have. Default: one or more in all'),
  });

const output = () =>
  z.object({
    changed: z.boolean(),
    files: z.array(z.object({ path: z.string(), matches: z.int(), changed: z.boolean() })),
  });

type Output = z.infer<ReturnType<typeof output>>;

interface Edit<Params> {
  readonly name: string;
  readonly summary: string;
  readonly params: () => z.ZodType<Params>;
  /** Those after the path. */
  readonly positionals: readonly string[];
  /** Making it twice gives what making it once gives. */
  readonly idempotent: boolean;
  editor(params: Params): Editor;
}

/** An operation that changes one file or many, and writes none unless all of them pass. */
export function defineEdit<Params extends Selection>(edit: Edit<Params>): Operation {
  const { editor, idempotent, positionals, ...row } = edit;
  const draft = (params: Params, { call, before }: OperationContext<'file'>) =>
    draftBatch(call, params, editor(params), stepsOf(before));

  return defineOperation<Params, Output, 'file'>({
    ...onDisk,
    ...row,
    positionals: ['path', ...positionals],
    output,
    effect: 'write',
    resource: ({ path }) => resourceOf(path),
    // No policy lets a step write its whole directory. The files chosen there are each checked as they are written.
    reach: ({ path }) => ({ paths: { read: [path], write: /^\.\/?$/.test(path) ? [] : [path] } }),
    recovery: {
      ...atOnce,
      before: async (params, context) => ({
        steps: (await draft(params, context)).map(({ path, matches, from, to }) => ({ path, matches, from, to })),
      }),
      async find(_, { call, before }) {
        let landed = true;
        for (const { path, from, to } of stepsOf(before).filter((step) => step.from !== step.to)) {
          const now = hashOf(await call({ kind: 'read', path }));
          if (now !== from && now !== to && !idempotent) {
            return { state: 'unclear', reason: `${path} has been changed by something else since the edit began` };
          }
          landed &&= now === to;
        }
        return landed ? { state: 'landed', output: summarize(stepsOf(before)) } : { state: 'absent' };
      },
    },
    undo: restoring(async (params: Params, context) =>
      (await draft(params, context)).map(({ path, before, after }) => ({
        path,
        before: Buffer.from(before),
        after: Buffer.from(after),
      })),
    ),
    async preview(params, context) {
      const drafts = await draft(params, context);
      const changes = drafts
        .filter(({ before, after }) => before !== after)
        .map(({ path, before, after }) => ({ subject: path, before, after }));
      return changes.length > 0 ? { changes } : { changes, output: summarize(drafts) };
    },
    perform: (params, context) =>
      untilUndisturbed(context.sleep, async () => {
        const drafts = await draft(params, context);
        const files = drafts
          .filter(({ before, after }) => before !== after)
          .map(({ path, before, after }) => ({ path, bytes: Buffer.from(after), replaces: sha256(before) }));
        await context.call({ kind: 'write', files });
        return summarize(drafts);
      }),
  });
}

function summarize(steps: readonly Step[]): Output {
  const files = steps
    .filter((step) => step.matches > 0)
    .map(({ path, matches, from, to }) => ({ path, matches, changed: from !== to }));
  return { changed: files.some((file) => file.changed), files };
}

const stepsOf = (before: OperationContext['before']) => (before?.steps ?? []) as readonly Step[];

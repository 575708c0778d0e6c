import { defineOperation } from '@writ/engine-api';
import * as z from 'zod';
import { literally, path } from '../names.ts';
import { failure, UNMATCHED } from '../program/failure.ts';
import { type Context, git, tryGit, viaGit } from '../program/run.ts';
import { unstage } from '../undo/local.ts';

export const add = defineOperation({
  name: 'add',
  summary: 'Stage files and folders, with their deletions',
  params: () => z.strictObject({ paths: z.array(path).min(1).describe('Files or folders, never patterns') }),
  positionals: ['paths'],
  output: () =>
    z.object({ staged: z.array(z.string()).describe("What is now staged there, from the repository's root") }),
  effect: 'write',
  ...viaGit,
  reach: ({ paths }) => ({ paths: { read: paths } }),
  recovery: 'idempotent',
  undo: unstage,
  async perform({ paths }, context) {
    await stage(context, paths);
    return { staged: await staged(context, paths) };
  },
});

async function stage(context: Context, paths: readonly string[]): Promise<void> {
  const args = ['add', '--all', '--', ...literally(paths)];
  const reply = await tryGit(context, args);
  if (reply.exitCode === 0) return;
  // Git refuses a path whose deletion is already staged, which is just what a repeat gives it.
  const gone = paths.find((each) => each === UNMATCHED.exec(reply.stderr)?.[1]);
  if (gone === undefined || (await staged(context, [gone])).length === 0) throw failure(args, reply);
  const rest = paths.filter((each) => each !== gone);
  if (rest.length > 0) await stage(context, rest);
}

async function staged(context: Context, paths: readonly string[]): Promise<string[]> {
  const args = ['diff', '--cached', '--name-only', '--no-renames', '-z', '--', ...literally(paths)];
  return (await git(context, args)).split('\0').slice(0, -1);
}

import { defineOperation, withoutLogin } from '@writ/engine-api';
import * as z from 'zod';
import { foldersOf, location, path, refName } from '../names.ts';
import { currentBranch, resolve } from '../program/refs.ts';
import { type Context, git, option, tryGit, viaGit } from '../program/run.ts';

const params = z.strictObject({
  url: location.describe('A URL or a folder'),
  path: path.optional().describe("A new or empty folder. Default: the repository's name"),
  branch: refName.optional().describe('The branch or tag to check out'),
  depth: z.int().positive().optional().describe('Only this many commits of history'),
});

export const clone = defineOperation({
  name: 'clone',
  summary: 'Copy a repository into a new folder',
  params,
  positionals: ['url', 'path'],
  output: () => z.object({ path: z.string(), branch: z.string().nullable(), commit: z.string().nullable() }),
  effect: 'write',
  ...viaGit,
  resource: ({ url }) => withoutLogin(url),
  reach: (given) => ({ paths: { read: foldersOf(given.url), write: [folderFor(given)] } }),
  recovery: {
    rejectsDuplicates: true,
    async find(given, context) {
      const folder = folderFor(given);
      const marker = await tryGit(context, ['config', `--file=${folder}/.git/config`, 'writ.clone']);
      if (marker.stdout.trim() !== context.key) return { state: 'absent' };
      const output = await describe(context, folder);
      const whole = output.commit && !(await git(context, ['-C', folder, 'status', '--porcelain', '-uno']));
      if (whole) return { state: 'landed', output };
      return { state: 'unclear', reason: `${folder} holds a clone that may be unfinished; delete it before a retry` };
    },
  },
  async perform(given, context) {
    const folder = folderFor(given);
    const options = [...option('--branch', given.branch), ...option('--depth', given.depth)];
    const args = ['clone', '--quiet', '--no-checkout', `--config=writ.clone=${context.key}`, ...options];
    await git(context, [...args, '--', given.url, folder], { remote: given.url });
    const output = await describe(context, folder);
    // The files come apart from the download, so that no filter that they choose sees the login.
    if (output.commit)
      await git(inside(context, folder), ['read-tree', '--reset', '-u', '--no-recurse-submodules', 'HEAD']);
    return output;
  },
});

function folderFor(given: z.infer<typeof params>): string {
  return given.path ?? (given.url.replace(/\/*(\.git)?\/*$/, '').replace(/^.*[/:]/, '') || 'repository');
}

function inside(context: Context, folder: string): Context {
  return { ...context, call: (request) => context.call({ ...request, cwd: folder }) };
}

async function describe(context: Context, folder: string) {
  const clone = inside(context, folder);
  return { path: folder, branch: await currentBranch(clone), commit: await resolve(clone, 'HEAD') };
}

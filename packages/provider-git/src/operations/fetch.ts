import { defineOperation, withoutLogin } from '@writ/engine-api';
import * as z from 'zod';
import { foldersOf, location, refName } from '../names.ts';
import { refuseAmbiguousOnRemote } from '../program/ambiguity.ts';
import { resolve } from '../program/refs.ts';
import { git, option, viaGit } from '../program/run.ts';

export const fetch = defineOperation({
  name: 'fetch',
  summary: "Download a remote's commits, and update its tracking branches",
  params: () =>
    z.strictObject({
      remote: location.default('origin').describe("A remote's name, a URL or a folder"),
      ref: refName.optional().describe('Only this branch, tag or ref'),
      tags: z.boolean().optional().describe('Fetch every tag too'),
      prune: z.boolean().optional().describe('Drop tracking branches that the remote no longer has'),
      depth: z.int().positive().optional().describe('Only this many commits of history'),
    }),
  positionals: ['remote', 'ref'],
  output: () =>
    z.object({ remote: z.string(), commit: z.string().nullable().describe('The commit of `ref`, if given') }),
  effect: 'write',
  ...viaGit,
  resource: ({ remote = 'origin' }) => withoutLogin(remote),
  reach: ({ remote = 'origin' }) => ({ paths: { read: remote.match(/[/.]/) ? foldersOf(remote) : [] } }),
  recovery: 'idempotent',
  async perform({ remote, ref, tags, prune, depth }, context) {
    const options = [...option('--tags', tags), ...option('--prune', prune), ...option('--depth', depth)];
    if (ref) await refuseAmbiguousOnRemote(context, remote, ref);
    await git(context, ['fetch', '--no-prune-tags', ...options, '--', remote, ...(ref ? [ref] : [])], { remote });
    return { remote: withoutLogin(remote), commit: ref ? await resolve(context, 'FETCH_HEAD^{commit}') : null };
  },
});

import { defineOperation, withoutLogin } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import * as z from 'zod';
import { foldersOf, isRefName, location, revision } from '../names.ts';
import { failure } from '../program/failure.ts';
import { isAncestor, resolve } from '../program/refs.ts';
import { pushUrl, remoteRefs } from '../program/remote.ts';
import { type Context, git, option, tryGit, viaGit } from '../program/run.ts';
import { ALL_TAGS, classifyPush, FORCED_PUSH, parseRefspec } from '../refspec.ts';
import { inspectPushed } from '../undo/push.ts';
import { describePush } from './push-details.ts';
import { type PinnedPush, type PushParams, pinPush } from './push-pin.ts';

export const push = defineOperation({
  name: 'push',
  summary: 'Send a branch or tag to a remote',
  params: () =>
    z.strictObject({
      remote: location.default('origin').describe("A remote's name, a URL or a folder"),
      ref: z
        .string()
        .refine(isOneRefspec, 'must be a branch, a tag, HEAD, SOURCE:TARGET, or :TARGET to delete')
        .default('HEAD')
        .describe('A branch, a tag, HEAD or SOURCE:TARGET. `:TARGET` deletes, and a leading `+` forces'),
      tags: z.boolean().optional().describe('Also push the tags that the remote lacks'),
      force: z.boolean().optional().describe('Replace commits on the remote. Never applies to `tags`'),
    }),
  positionals: ['remote', 'ref'],
  output: () =>
    z.object({
      remote: z.string(),
      ref: z.string().describe('Its full name on the remote'),
      commit: z.string().nullable().describe('Null if the ref was deleted'),
      tags: z.array(z.string()).describe('The tags that `tags` added'),
    }),
  effect: 'write',
  ...viaGit,
  resource: ({ remote = 'origin', ref = 'HEAD' }) => classifyPush(remote, ref).resource,
  reach: ({ remote = 'origin', ref = 'HEAD', tags, force }) => ({
    actions: [
      classifyPush(remote, ref, force ? FORCED_PUSH : undefined),
      ...(tags ? [classifyPush(remote, ALL_TAGS)] : []),
    ],
    paths: { write: remote.match(/[/.]/) ? foldersOf(remote) : [] },
  }),
  pin: pinPush,
  async details(params, context) {
    const pinned = await pinnedPush(params, context);
    return describePush(context, await pinnedUrl(context, params.remote, pinned), pinned);
  },
  recovery: {
    // A second copy names the same objects, and a forced one the same lease, so it changes nothing.
    rejectsDuplicates: true,
    async find(params, context) {
      const pinned = await pinnedPush(params, context);
      const landed = await hasLanded(context, await pinnedUrl(context, params.remote, pinned), pinned);
      return landed ? { state: 'landed', output: outputOf(params, pinned) } : { state: 'absent' };
    },
  },
  undo: {
    summary: 'reverts the commits, or removes the ref if it is new',
    async before(params, context) {
      const pinned = await pinnedPush(params, context);
      // The pin has seen that the remote lacks the other tags, and what a forced push replaces.
      if (pinned.replaces !== undefined) return { was: pinned.replaces };
      const theirs = await remoteRefs(context, await pinnedUrl(context, params.remote, pinned), [pinned.ref]);
      return { was: theirs.get(pinned.ref) ?? null };
    },
    async inspect({ params: { remote }, pinned: facts, before }, context) {
      const pinned = facts as PinnedPush;
      const url = await pinnedUrl(context, remote, pinned);
      const theirs = await remoteRefs(context, url, [pinned.ref, ...(pinned.tags ? [ALL_TAGS] : [])]);
      const reversals = [];
      for (const [ref, set] of updatesOf(pinned)) {
        const was = ref === pinned.ref ? (before.was as string | null) : null;
        if (was !== set)
          reversals.push(await inspectPushed(context, { remote, url, ref, was, set, tip: theirs.get(ref) ?? null }));
      }
      return reversals;
    },
  },
  async perform(params, context) {
    const pinned = await pinnedPush(params, context);
    await send(context, params.remote, await pinnedUrl(context, params.remote, pinned), pinned);
    return outputOf(params, pinned);
  },
});

function isOneRefspec(text: string): boolean {
  const { source, target } = parseRefspec(text);
  if (target === undefined) return isRefName(source);
  return isRefName(target) && (source === '' || revision.safeParse(source).success);
}

async function pinnedPush(params: PushParams, context: Context): Promise<PinnedPush> {
  return (context.pinned as PinnedPush | undefined) ?? pinPush(params, context);
}

async function pinnedUrl(context: Context, remote: string, pinned: PinnedPush): Promise<string> {
  const url = await pushUrl(context, remote);
  if (withoutLogin(url) === pinned.url) return url;
  throw new WritError('conflict', `the remote "${remote}" no longer points at ${pinned.url}`);
}

function updatesOf({ ref, commit, tagObject, tags }: PinnedPush): [ref: string, object: string | null][] {
  const others = Object.entries(tags ?? {}).map(([name, object]): [string, string] => [`refs/tags/${name}`, object]);
  return [[ref, tagObject ?? commit], ...others];
}

export async function send(context: Context, remote: string, url: string, pinned: PinnedPush): Promise<void> {
  const refspecs = updatesOf(pinned).map(([ref, object]) => `${object ?? ''}:${ref}`);
  const lease = pinned.replaces === undefined ? [] : [`--force-with-lease=${pinned.ref}:${pinned.replaces ?? ''}`];
  const options = ['--porcelain', '--no-follow-tags', '--recurse-submodules=no', ...lease, '--', remote, ...refspecs];
  // A named remote's address has been through `insteadOf` already.
  const where = url === remote ? { remote } : { url };
  const attempt = (...first: string[]) => tryGit(context, ['push', ...first, ...options], where);
  let reply = await attempt(...option('--atomic', refspecs.length > 1));
  if (reply.stderr.includes('does not support --atomic')) reply = await attempt();
  if (reply.exitCode === 0) return;
  // Without a verdict from the remote, it may have taken the push and lost the connection afterwards.
  const refused = /^!\t.*\t\[(remote )?rejected\]/m.test(reply.stdout);
  const neverSent = /unable to access|Authentication failed|could not read|Could not read from remote/.test(
    reply.stderr,
  );
  throw failure(['push'], reply, !refused && !neverSent);
}

async function hasLanded(context: Context, url: string, pinned: PinnedPush): Promise<boolean> {
  const theirs = await remoteRefs(context, url, [pinned.ref, ...(pinned.tags ? [ALL_TAGS] : [])]);
  for (const [ref, object] of updatesOf(pinned)) {
    const tip = theirs.get(ref) ?? null;
    if (tip === object) continue;
    if (!tip || !object || ref.startsWith('refs/tags/') || tip === pinned.replaces) return false;
    // Somebody may have pushed on top since. Fetching only the objects moves no ref here.
    if (!(await resolve(context, `${tip}^{commit}`))) {
      const args = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--refmap=', '--', url, ref];
      await git(context, args, { remote: url });
    }
    if (!(await isAncestor(context, object, tip))) return false;
    // The commit of a rewind was below the tip all along, so there the replaced one must be gone.
    const rewinds = pinned.replaces && (await isAncestor(context, object, pinned.replaces));
    if (rewinds && (await isAncestor(context, pinned.replaces, tip))) return false;
  }
  return true;
}

function outputOf({ remote }: PushParams, { ref, commit, tags }: PinnedPush) {
  return { remote: withoutLogin(remote), ref, commit, tags: Object.keys(tags ?? {}).sort() };
}

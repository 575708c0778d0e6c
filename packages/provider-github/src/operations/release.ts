import * as z from 'zod';
import { findMarked, mark, type Post, unmarked } from '../rest/marker.ts';
import { inRepo } from '../rest/path.ts';
import { get, list, type Rest, send } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { deleting, EDITED, isUnedited, reversal } from '../table/undo.ts';

import { defaultBranch } from './repo.ts';

export const releaseOperations = [
  restOperation({
    name: 'release list',
    summary: 'List the releases of a repository',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(), limit: field.limit() }),
    output: () => z.array(shape.release()),
    perform: async ({ repo, limit }, { call }) =>
      (await list<Post>(call, inRepo(repo, 'releases'), { limit })).map(unmarked),
  }),
  restOperation({
    name: 'release get',
    summary: 'Show a published release, or null if there is none',
    effect: 'read',
    positionals: ['repo', 'tag'],
    params: () => z.strictObject({ repo: field.repo(), tag: field.text('Its tag. Default: the latest release') }),
    output: () => shape.release().nullable(),
    async perform({ repo, tag }, { call }) {
      const found = await get<Post>(
        call,
        inRepo(repo, 'releases', ...(tag === undefined ? ['latest'] : ['tags', tag])),
      );
      return found && unmarked(found);
    },
  }),
  restOperation({
    name: 'release create',
    summary: 'Create a release, and its tag if there is none',
    effect: 'write',
    positionals: ['repo', 'tag'],
    params: () =>
      z.strictObject({
        repo: field.repo(),
        tag: field.required('Its tag'),
        target: field.text('The branch or commit for a new tag. Default: the default branch'),
        name: field.text('The title'),
        body: field.text('The notes, in Markdown'),
        draft: field.flag('Leave it unpublished'),
        prerelease: field.flag('Mark it as not ready for production'),
        generate_release_notes: field.flag("Add GitHub's own notes after the body"),
      }),
    output: shape.release,
    async perform({ repo, tag, target, body, ...rest }, { call, key }) {
      const fields = { ...rest, tag_name: tag, target_commitish: target, body: mark(body, key) };
      return unmarked(await send<Post>(call, 'POST', inRepo(repo, 'releases'), fields));
    },
    undo: {
      summary: 'deletes the release, and the tag if it made that',
      async before({ repo, tag, target }, { call }) {
        if (await taggedAt(call, repo, tag)) return { tags: null };
        const url = inRepo(repo, 'commits', ...(target ?? (await defaultBranch(repo, call))).split('/'));
        return { tags: (await get<{ sha: string }>(call, url))?.sha ?? null };
      },
      async inspect({ params: { repo, tag, draft }, output, before }, { call }) {
        const [subject, url] = [`release ${tag} of ${repo}`, inRepo(repo, 'releases', output.id)];
        const now = await get<Post & { assets?: unknown[] }>(call, url);
        if (now?.assets?.length) return reversal(subject, { reason: 'files have been attached to it since' });
        if (now && !isUnedited(now, output, 'name', 'body', 'tag_name', 'draft')) return reversal(subject, EDITED);
        const release = reversal(subject, now && deleting('repos delete-release', call, url));
        if (!before.tags || draft) return release;
        const at = await taggedAt(call, repo, tag);
        const removal = deleting('git delete-ref', call, inRepo(repo, 'git', 'refs', 'tags', ...tag.split('/')));
        const moved = { reason: 'it points at another commit than the run expected' };
        return [...release, ...reversal(`tag ${tag} of ${repo}`, at ? (at === before.tags ? removal : moved) : null)];
      },
    },
    recovery: {
      // Drafts can share a tag and are not found by it, so the tag is no key.
      async find({ repo }, { call, key }) {
        const found = findMarked(await list<Post>(call, inRepo(repo, 'releases')), key);
        return landedIf(found && unmarked(found));
      },
    },
  }),
];

async function taggedAt(call: Rest, repo: string, tag: string): Promise<string | undefined> {
  const url = inRepo(repo, 'git', 'ref', 'tags', ...tag.split('/'));
  return (await get<{ object: { sha: string } }>(call, url))?.object.sha;
}

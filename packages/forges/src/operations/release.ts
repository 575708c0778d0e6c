import type { Operation } from '@writ/engine-api';
import * as z from 'zod';
import type { ForgeApi } from '../api/api.ts';
import { isUnedited } from '../posts/closing.ts';
import { findMarked, mark, unmarked } from '../posts/marker.ts';
import * as field from '../table/fields.ts';
import { landedIf, restOperation } from '../table/row.ts';
import * as shape from '../table/shapes.ts';
import { EDITED, reversal } from '../table/undo.ts';

export const releaseOperations = (api: ForgeApi): Operation[] => [
  restOperation(api, {
    name: 'release list',
    summary: 'List the releases of a repository',
    effect: 'read',
    positionals: ['repo'],
    params: () => z.strictObject({ repo: field.repo(api), limit: field.limit() }),
    output: () => z.array(shape.release()),
    perform: async (query, { call }) => (await api.releases.list(call, query)).map(unmarked),
  }),
  restOperation(api, {
    name: 'release get',
    summary: 'Show a published release, or null if there is none',
    effect: 'read',
    positionals: ['repo', 'tag'],
    params: () => z.strictObject({ repo: field.repo(api), tag: field.text('Its tag. Default: the latest release') }),
    output: () => shape.release().nullable(),
    async perform({ repo, tag }, { call }) {
      const found = await api.releases.get(call, repo, tag);
      return found && unmarked(found);
    },
  }),
  restOperation(api, {
    name: 'release create',
    summary: 'Create a release, and its tag if there is none',
    effect: 'write',
    positionals: ['repo', 'tag'],
    params: () =>
      z.strictObject({
        repo: field.repo(api),
        tag: field.required('Its tag'),
        target: field.text('The branch or commit for a new tag. Default: the default branch'),
        name: field.text('The title'),
        body: field.text('The notes, in Markdown'),
        draft: field.flag('Leave it unpublished'),
        prerelease: field.flag('Mark it as not ready for production'),
        generate_release_notes: field.flag("Add GitHub's own notes after the body. Other forges add none"),
      }),
    output: shape.release,
    perform: (params, { call, key }) =>
      api.releases.create(call, { ...params, body: mark(params.body, key) }).then(unmarked),
    undo: {
      summary: 'deletes the release, and the tag if it made that',
      async before({ repo, tag, target }, { call }) {
        if (await api.tags.get(call, repo, tag)) return { tags: null };
        const ref = target ?? (await api.repos.view(call, repo)).default_branch;
        return { tags: (await api.tags.resolve(call, repo, ref)) ?? null };
      },
      async inspect({ params: { repo, tag, draft }, output, before }, { call }) {
        const subject = `release ${tag} of ${repo}`;
        const now = await api.releases.reread(call, repo, output);
        if (now?.assets?.length) return reversal(api, subject, { reason: 'files have been attached to it since' });
        if (now && !isUnedited(now, output, 'name', 'body', 'tag_name', 'draft')) return reversal(api, subject, EDITED);
        const release = reversal(
          api,
          subject,
          now && { does: 'release delete', perform: () => api.releases.delete(call, repo, now) },
        );
        if (!before.tags || draft) return release;
        const at = await api.tags.get(call, repo, tag);
        const removal = { does: 'tag delete', perform: () => api.tags.delete(call, repo, tag) };
        const moved = { reason: 'it points at another commit than the run expected' };
        return [
          ...release,
          ...reversal(api, `tag ${tag} of ${repo}`, at ? (at === before.tags ? removal : moved) : null),
        ];
      },
    },
    recovery: {
      // Drafts can share a tag and are not found by it, so the tag is no key.
      async find({ repo }, { call, key }) {
        const found = findMarked(await api.releases.list(call, { repo }), key);
        return landedIf(found && unmarked(found));
      },
    },
  }),
];

import * as z from 'zod';

// The fields that capabilities use most. A forge's replies hold more, and those pass through.

const text = () => z.string().nullable();
const post = () => ({ id: z.int(), body: text(), html_url: z.string() });
const branch = () => z.looseObject({ ref: z.string(), sha: z.string() });

export const account = () => z.looseObject({ login: z.string() });
export const named = () => z.looseObject({ name: z.string() });
export const label = () => z.looseObject({ name: z.string(), color: z.string(), description: text() });
export const comment = () => z.looseObject({ ...post(), user: account().nullable() });
export const issue = () =>
  comment().extend({
    number: z.int(),
    title: z.string(),
    state: z.string(),
    labels: z.array(label()),
    updated_at: z.string().optional(),
  });
export const pull = () => issue().extend({ draft: z.boolean(), head: branch(), base: branch(), merged_at: text() });
export const release = () =>
  z.looseObject({ ...post(), tag_name: z.string(), name: text(), draft: z.boolean(), prerelease: z.boolean() });
export const repository = () =>
  z.looseObject({
    name: z.string(),
    full_name: z.string(),
    description: text(),
    private: z.boolean(),
    archived: z.boolean(),
    default_branch: z.string(),
    html_url: z.string(),
    clone_url: z.string(),
    license: z.looseObject({ name: z.string() }).nullish(),
  });
export const check = () => z.looseObject({ name: text(), status: text(), conclusion: text(), html_url: text() });
export const run = () =>
  check().extend({
    id: z.int(),
    head_branch: text(),
    head_sha: z.string(),
    event: z.string(),
    run_attempt: z.int().optional(),
  });
export const fileEntry = () => z.looseObject({ name: z.string(), path: z.string(), sha: z.string(), size: z.int() });
const signature = () => z.looseObject({ name: z.string(), email: z.string() });
export const commit = () =>
  z.looseObject({
    sha: z.string(),
    commit: z.looseObject({ message: z.string(), author: signature(), committer: signature() }),
  });
export const queuePlace = () =>
  z.object({
    state: z.enum(['queued', 'merged', 'open', 'closed']),
    position: z.int().nullable(),
    head_sha: z.string(),
    merge_commit_sha: text(),
    reason: text().describe('Why it last left the queue'),
  });

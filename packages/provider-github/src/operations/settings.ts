import { get, given, path, sameName, send, shape, view } from '@writ/forges';
import type { JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { inRepo, splitRepo } from '../rest/path.ts';
import { list } from '../rest/requests.ts';
import * as field from '../table/fields.ts';
import { deleting, ensureOperation } from '../table/row.ts';

type Ruleset = JsonObject & { id: number; name: string };
type Reviewer = { type: string; reviewer: { id: number } };
type Environment = {
  protection_rules?: { wait_timer?: number; prevent_self_review?: boolean; reviewers?: Reviewer[] }[];
  deployment_branch_policy?: JsonObject | null;
};

/** GitHub takes these two roles under one name and reports them under another. */
const ROLES = new Map([
  ['read', 'pull'],
  ['write', 'push'],
]);

export const settingOperations = [
  ensureOperation({
    name: 'repo ensure',
    summary: "Bring a repository's settings up to date",
    positionals: ['repo'],
    params: () =>
      z.strictObject({
        repo: field.repo(),
        description: field.text('One line about it'),
        homepage: field.text('Its web address'),
        default_branch: field.text('An existing branch'),
        visibility: field.choice(['public', 'private', 'internal'], 'Who can see it. Giving this makes it a destroy'),
        archived: field.flag('Make it read-only'),
        is_template: field.flag('Offer it as a template'),
        has_issues: field.flag('Turn on issues'),
        has_projects: field.flag('Turn on projects'),
        has_wiki: field.flag('Turn on the wiki'),
        allow_merge_commit: field.flag('Allow merge commits'),
        allow_squash_merge: field.flag('Allow squashing'),
        allow_rebase_merge: field.flag('Allow rebasing'),
        allow_auto_merge: field.flag('Allow merging once checks pass'),
        allow_update_branch: field.flag('Offer to update a branch that is behind'),
        delete_branch_on_merge: field.flag('Delete a branch once it is merged'),
        web_commit_signoff_required: field.flag('Require a sign-off on commits made on the web'),
        security_and_analysis: field.object().optional().describe('Such as {secret_scanning: {status: enabled}}'),
      }),
    output: shape.repository,
    destroys: ({ visibility }) => visibility && 'a change of visibility',
    subject: ({ repo }) => `settings of ${repo}`,
    read: ({ repo }, call) => view<JsonObject>(call, inRepo(repo)),
    wanted: ({ repo: _, ...settings }) => settings,
    write({ repo, ...settings }, current, call) {
      const differing = Object.entries(settings).filter(([name, value]) => current?.[name] !== value);
      return send<JsonObject>(call, 'PATCH', inRepo(repo), Object.fromEntries(differing));
    },
  }),
  ensureOperation({
    name: 'ruleset ensure',
    summary: "Create a repository's ruleset, or bring it up to date",
    positionals: ['repo', 'name'],
    params: () =>
      z.strictObject({
        repo: field.repo(),
        name: field.required('The name of the ruleset'),
        enforcement: field.choice(['active', 'evaluate', 'disabled'], 'Default for a new one: active'),
        target: field.choice(['branch', 'tag', 'push'], 'Default for a new one: branch'),
        conditions: field.object().optional().describe('Such as {ref_name: {include: [~DEFAULT_BRANCH], exclude: []}}'),
        rules: z.array(field.object()).optional().describe('All of its rules, such as [{type: deletion}]'),
        bypass_actors: z.array(field.object()).optional().describe('All who may bypass it'),
      }),
    output: () => shape.named().extend({ id: z.int(), enforcement: z.string() }),
    subject: ({ repo, name }) => `ruleset "${name}" in ${repo}`,
    async read({ repo, name }, call) {
      const all = await list<Ruleset>(call, inRepo(repo, 'rulesets'), { query: { includes_parents: false } });
      const found = all.find((ruleset) => sameName(ruleset.name, name));
      return found ? view<Ruleset>(call, inRepo(repo, 'rulesets', found.id)) : null;
    },
    wanted: ({ repo: _, ...ruleset }) => ruleset,
    remove: ({ repo }, { id }, call) => deleting('repos delete-repo-ruleset', call, inRepo(repo, 'rulesets', id)),
    write: ({ repo, ...ruleset }, current, call) =>
      current
        ? send<Ruleset>(call, 'PUT', inRepo(repo, 'rulesets', current.id), ruleset)
        : send<Ruleset>(call, 'POST', inRepo(repo, 'rulesets'), { enforcement: 'active', ...given(ruleset) }),
  }),
  ensureOperation({
    name: 'access ensure',
    summary: 'Give a team one role in a repository',
    positionals: ['repo', 'team'],
    params: () =>
      z.strictObject({
        repo: field.repo(),
        team: field.required("The slug of a team in the repository's organization"),
        permission: field.required('read, triage, write, maintain, admin or a custom role'),
      }),
    output: () => z.object({ team: z.string(), permission: z.string() }),
    subject: ({ repo, team }) => `access of team ${team} to ${repo}`,
    async read({ repo, team }, call) {
      const headers = { accept: 'application/vnd.github.v3.repository+json' };
      const { status, body } = await call({ method: 'GET', url: accessUrl(repo, team), headers, accept: [404] });
      return status === 404 ? null : { team, permission: (body as { role_name: string }).role_name };
    },
    wanted: ({ permission }) => ({ permission: reported(permission) }),
    remove: ({ repo, team }, _, call) => deleting('teams remove-repo-in-org', call, accessUrl(repo, team)),
    async write({ repo, team, permission }, _, call) {
      await send(call, 'PUT', accessUrl(repo, team), { permission: ROLES.get(permission) ?? permission });
      return { team, permission: reported(permission) };
    },
  }),
  ensureOperation({
    name: 'environment ensure',
    summary: 'Create a deployment environment, or bring its protection up to date',
    positionals: ['repo', 'name'],
    params: () =>
      z.strictObject({
        repo: field.repo(),
        name: field.required('The name of the environment'),
        wait_timer: z.int().nonnegative().optional().describe('Minutes to wait before a job starts'),
        prevent_self_review: field.flag('Whoever started a job cannot approve it'),
        reviewers: z
          .array(z.strictObject({ type: z.enum(['User', 'Team']), id: z.int() }))
          .optional()
          .describe('All who can approve a job'),
        deployment_branch_policy: z
          .strictObject({ protected_branches: z.boolean(), custom_branch_policies: z.boolean() })
          .nullable()
          .optional()
          .describe('Which branches may deploy. Null allows all'),
      }),
    output: shape.named,
    subject: ({ repo, name }) => `environment "${name}" in ${repo}`,
    read: ({ repo, name }, call) => get<Environment>(call, inRepo(repo, 'environments', name)),
    wanted: ({ repo: _repo, name: _name, ...protection }) => protection,
    comparable: protectionOf,
    write({ repo, name, ...wanted }, current, call) {
      // A PUT may reset what it leaves out. A plan without protection rules refuses even their empty values.
      const kept = Object.entries(current ? protectionOf(current) : {}).filter(([, value]) => isSet(value));
      const fields = { ...Object.fromEntries(kept), ...given(wanted) };
      return send<Environment>(call, 'PUT', inRepo(repo, 'environments', name), fields);
    },
  }),
];

function accessUrl(repo: string, team: string): string {
  return path('orgs', splitRepo(repo)[0], 'teams', team) + inRepo(repo);
}

function reported(permission: string): string {
  return [...ROLES].find(([, taken]) => taken === permission)?.[0] ?? permission;
}

function protectionOf({ protection_rules: rules = [], deployment_branch_policy = null }: Environment) {
  return {
    wait_timer: rules.find((rule) => rule.wait_timer)?.wait_timer ?? 0,
    prevent_self_review: rules.some((rule) => rule.prevent_self_review),
    reviewers: rules.flatMap((rule) => rule.reviewers ?? []).map(({ type, reviewer }) => ({ type, id: reviewer.id })),
    deployment_branch_policy,
  };
}

function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

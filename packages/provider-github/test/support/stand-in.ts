const MISSING = { status: 404, body: { message: 'Not Found' } };
const ROLES = { pull: 'read', push: 'write' };

export const SUMMARY = {
  name: 'widgets',
  nameWithOwner: 'acme/widgets',
  description: null,
  url: 'https://github.example/acme/widgets',
  isPrivate: false,
  isArchived: false,
  stargazerCount: 3,
  forkCount: 1,
  pushedAt: null,
  defaultBranchRef: { name: 'main' },
  primaryLanguage: null,
  issues: { totalCount: 2 },
  pullRequests: { totalCount: 1 },
  latestRelease: { tagName: 'v1' },
};

const QUEUED = {
  state: 'OPEN',
  headRefOid: 'abc',
  mergeCommit: null,
  mergeQueueEntry: { position: 1 },
  timelineItems: { nodes: [] },
};

/** Answers, in GitHub's shapes, the routes that the emulator lacks or cannot be seeded for. */
export function standIn() {
  const kept = new Map();
  const ci = { name: 'CI', status: 'completed', conclusion: 'failure', html_url: 'https://github.example/run' };
  const runs = [{ ...ci, id: 7, run_attempt: 1, event: 'push', head_branch: 'main', head_sha: 'abc' }];
  const jobs = [
    { ...ci, id: 1 },
    { ...ci, id: 2, conclusion: 'skipped' },
  ];
  const ok = (body) => (body ? { body } : MISSING);
  const keep = (path, value) => ok(kept.set(path, value).get(path));
  const withDefaults = (ruleset) => ({
    ...ruleset,
    id: 1,
    rules: ruleset.rules?.map((rule) => ({ ...rule, parameters: { extra: false, ...rule.parameters } })).reverse(),
  });
  const environment = (name, { wait_timer, reviewers }) => ({
    name,
    protection_rules: [
      ...(wait_timer ? [{ type: 'wait_timer', wait_timer }] : []),
      ...(reviewers ? [{ reviewers: reviewers.map(({ type, id }) => ({ type, reviewer: { id } })) }] : []),
    ],
  });

  const routes = [
    [/^POST \/graphql$/, () => ok({ data: { repository: { ...SUMMARY, pullRequest: QUEUED } } })],
    [/^GET \/(notifications|orgs\/acme\/issues)$/, () => ok([])],
    [/^GET .*\/status$/, () => ok({ statuses: [{ context: 'deploy', state: 'error', target_url: null }] })],
    [/^GET .*\/workflows$/, () => ok({ workflows: [{ id: 1, name: 'CI', path: 'ci.yml', state: 'active' }] })],
    [/^POST .*\/dispatches$/, () => ok(runs.unshift({ ...runs[0], id: 8, event: 'workflow_dispatch' }))],
    [/^GET .*\/runs$/, () => ok({ workflow_runs: runs })],
    [/^GET .*\/runs\/7$/, () => ok(runs.at(-1))],
    [/^POST .*\/runs\/7\/rerun/, () => ok(runs.at(-1).run_attempt++)],
    [/^GET .*\/runs\/7\/jobs$/, () => ok({ jobs })],
    [/^GET .*\/jobs\/\d\/logs$/, (path) => ok(path.includes('/1/') && 'it broke\n')],
    [/^GET .*\/public-key$/, () => ok({ key_id: '1', key: Buffer.alloc(32, 9).toString('base64') })],
    [/^GET .*\/rulesets$/, (path) => ok([kept.get(`${path}/1`) ?? []].flat())],
    [/^POST .*\/rulesets$/, (path, body) => keep(`${path}/1`, withDefaults(body))],
    [/^PUT .*\/rulesets\/1$/, (path, body) => keep(path, withDefaults({ ...kept.get(path), ...body }))],
    [/^POST .*\/variables$/, (path, body) => keep(`${path}/${body.name}`, body)],
    [/^(PATCH|PUT) .*\/(variables|secrets)\//, keep],
    [/^PUT .*\/environments\//, (path, body) => keep(path, environment(path.split('/').pop(), body))],
    [/^PUT .*\/teams\//, (path, { permission }) => keep(path, { role_name: ROLES[permission] ?? permission })],
    [/^GET .*\/(rulesets|variables|secrets|environments|teams)\//, (path) => ok(kept.get(path))],
  ];
  return ({ method, path, body, headers }) =>
    headers.accept.endsWith('diff')
      ? ok('diff --git a/change.txt b/change.txt\n')
      : routes.find(([pattern]) => pattern.test(`${method} ${path}`))?.[1](path, body);
}

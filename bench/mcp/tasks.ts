// Each task is the calls that an agent who has read the guide would make. They are scripted: no model is asked.
import assert from 'node:assert/strict';
import { FAILURE } from './platform.ts';
import { checkout, type Site } from './site.ts';

/** Searches, and checks that what the task goes on to use was among the first three. */
async function find({ call }: Site, query: string, wanted: string): Promise<void> {
  const { found } = await call('search', { query });
  assert.ok(
    found.slice(0, 3).some((line: string) => line.startsWith(wanted)),
    found.join('\n'),
  );
}

const whereAmI = async ({ call }: Site) => (await call('run', { operation: 'git status' })).outputs;

export const TASKS: Readonly<Record<string, (site: Site) => Promise<void>>> = {
  async 'push a branch and open a pull request'(site) {
    site.git('switch', '--create', 'totals');
    site.git('commit', '--allow-empty', '--message', 'fix: round the total');
    await find(site, 'open a pull request from my branch', 'github pr create');
    const { repo, branch } = await whereAmI(site);
    const text = `steps:
  - {provider: git, args: push origin ${branch}}
  - {provider: github, args: pr create ${repo} head=${branch} title="Round the total"}`;
    const { lastOutput } = await site.call('run', { text });
    assert.match(lastOutput.html_url, /pulls/);
    assert.match(site.git('ls-remote', site.remote), /refs\/heads\/totals/);
    assert.deepEqual(site.github.writes, ['/repos/acme/shop/pulls']);
  },

  async 'label 12 stale issues among 60'(site) {
    await find(site, 'add label to issue', 'github issue label');
    const { repo } = await whereAmI(site);
    assert.match((await site.call('describe', { name: 'github issue list' })).output, /updated_at/);
    const text = `steps:
  - {id: issues, provider: github, args: issue list ${repo}}
  - for: \${steps.issues.output.filter(i, i.updated_at < '2025')}
    provider: github
    args: issue label ${repo} \${item.number} labels=stale`;
    await site.call('run', { text });
    assert.equal(new Set(site.github.writes).size, 12);
  },

  async 'find why CI failed, in a 300 KB log'(site) {
    await find(site, 'ci logs', 'github run logs');
    const { repo, branch } = await whereAmI(site);
    const latest = { operation: 'github run list', args: [repo], with: { branch, status: 'failure', limit: 1 } };
    const { outputs: id } = await site.call('run', { ...latest, select: 'output[0].id' });
    const logs = { operation: 'github run logs', args: [repo, String(id)], with: { failed: true, tail: 40 } };
    assert.ok((await site.call('run', logs)).outputs[0].log.includes(FAILURE));
  },

  async release(site) {
    await find(site, 'cut a new release', 'capability release:');
    assert.ok('repo' in (await site.call('describe', { name: 'release' })).inputs);
    const { outputs } = await site.call('run', { capability: 'release', inputs: { repo: '.' }, wait: 120 });
    assert.equal(outputs.version, '0.1.0');
    assert.match(site.git('ls-remote', site.remote), /refs\/tags\/v0\.1\.0/);
    assert.deepEqual(site.github.writes, ['/repos/acme/shop/releases']);
  },

  async 'bump a dependency in three repositories'(site) {
    const { url, known, writes } = site.github;
    using stack = new DisposableStack();
    const fleet = ['acme/web', 'acme/api', 'acme/docs'].map((name) => ({ name, ...stack.use(checkout(url)) }));
    for (const { name, remote, manifest } of fleet) {
      const file = { type: 'file', encoding: 'base64', content: btoa(JSON.stringify(manifest)), size: 99 };
      known.set(`/repos/${name}`, { clone_url: remote, default_branch: 'main' });
      known.set(`/repos/${name}/contents/package.json`, file).set(`/repos/${name}/pulls`, []);
    }
    await find(site, 'bump dependency', 'capability upgrade-fleet');
    assert.ok('repos' in (await site.call('describe', { name: 'upgrade-fleet' })).inputs);
    const inputs = { repos: fleet.map(({ name }) => name), package: 'left', version: '2' };
    const { id, status } = await site.call('run', { capability: 'upgrade-fleet', inputs, wait: 120 });
    if (status === 'running') await site.call('show', { run: id, wait: 120 });
    for (const { git, remote } of fleet)
      assert.match(git('-C', remote, 'show', `writ/${id}:package.json`), /\^2\.0\.0/);
    assert.equal(writes.length, 3);
  },
};

import { validate } from '@octokit/graphql-schema';
import { expect, test } from 'vitest';
import { githubProvider } from '../src/index.ts';
import { actionsOf, operationNamed } from './support/client.ts';
import { prepare, TOUR } from './support/tour.ts';
import { repo, world } from './support/world.ts';

const namesOf = (actions) => actions.flatMap(({ operation, aliases = [] }) => [operation, ...aliases]);

test('the tour holds every written operation but the one that needs gh', () => {
  const missing = githubProvider.operations.filter(({ name }) => !TOUR.some(([toured]) => toured === name));
  expect(missing.map(({ name }) => name)).toEqual(['pr list']);
});

test('every written operation that is not a read or raw has a recovery', () => {
  const without = githubProvider.operations.filter(({ effect, recovery }) => effect !== 'read' && !recovery);
  expect(without.map(({ name }) => name)).toEqual(['api', 'graphql']);
});

test('each operation gives its declared output, with no marker, and writes only what policy was told', async () => {
  const github = await world();
  await prepare(github);
  for (const [name, params] of TOUR) {
    github.requests.length = 0;
    const output = await github.run(name, params);
    expect((await operationNamed(name)).output.safeParse(output).error, name).toBeUndefined();
    expect(output, name).not.toBeNull();
    expect(JSON.stringify(output), name).not.toContain('writ:');

    const declared = await actionsOf(name, params);
    for (const { method, path, body } of github.writes()) {
      for (const sent of await githubProvider.classifyRequest({ method, url: github.url + path, body }, github.host)) {
        expect(sent.effect, name).toBe(declared[0].effect);
        expect(sent.resource, name).toBe(declared[0].resource);
        if (sent.effect !== 'read') expect(namesOf(declared), name).toEqual(expect.arrayContaining(namesOf([sent])));
      }
    }
  }
});

test('each probe finds nothing before its write, and afterwards the output that the write gave', async () => {
  const github = await world();
  await prepare(github);
  for (const [name, params] of TOUR) {
    const step = await github.begin(name, params);
    const probed = (await operationNamed(name)).recovery?.find;
    if (probed) expect(await step.find(), name).toEqual({ state: 'absent' });
    const output = await step.perform();
    const found =
      name === 'workflow run' ? { state: 'unclear', reason: expect.any(String) } : { state: 'landed', output };
    if (probed) expect(await step.find(), name).toEqual(found);
  }
});

test('each ensure changes something once, and then sends no write', async () => {
  const github = await world();
  await prepare(github);
  for (const [name, params] of TOUR) {
    const first = await github.run(name, params);
    if (!name.endsWith('ensure')) continue;
    github.requests.length = 0;
    expect([first.changed, (await github.run(name, params)).changed], name).toEqual([true, false]);
    expect(github.writes(), name).toEqual([]);
  }
});

test("repo summary sends a document that GitHub's schema accepts, and answers in REST names", async () => {
  const github = await world();
  const summary = await github.run('repo summary', { repo });
  const { query, variables } = github.requests[0].body;
  expect(validate(query)).toEqual([]);
  expect(validate(query.replace('forkCount', 'forks_count'))).toHaveLength(1);
  expect(variables).toEqual({ owner: 'acme', name: 'widgets' });
  expect(summary).toMatchObject({ full_name: repo, default_branch: 'main', latest_release: { tag_name: 'v1' } });
});

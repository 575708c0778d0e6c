import { expect, test } from 'vitest';
import { agentProblems } from '../../src/index.ts';
import { rosterOf } from '../../src/registry/agents.ts';

const adapters = [{ name: 'one', command: ['one'], features: [], family: { name: 'acme', match: ['acme-*'] } }];

test.each([
  [{ agents: { mine: { adapter: 'two' } } }, ['the agent mine needs the adapter "two", and there is none']],
  [{ agents: { auto: { adapter: 'one' } } }, ['an agent cannot be named "auto"']],
  [{ default: 'acne' }, ['models.default names no family: "acne"']],
  [{ families: { acne: { fast: 'small' } } }, ['nothing uses the family "acne" under models.families']],
  [{ agents: { mine: { adapter: 'one' } }, default: 'acme', families: { mine: {}, hosts: { match: ['*'] } } }, []],
])('the charter %j has the problems %j', ({ agents = {}, ...models }, messages) => {
  const problems = agentProblems({ agents: adapters }, { agents, models: { families: {}, ...models } });
  expect(problems.map(({ message }) => message)).toEqual(messages);
});

test("an agent's state starts from the project or the home folder", () => {
  const charter = { project: '/work', agents: { one: { state: ['.one', '~/.one/'] } }, models: { families: {} } };
  expect(rosterOf(charter, adapters).get('one').footprint({ HOME: '/me' }).state).toEqual(['/work/.one', '/me/.one']);
});

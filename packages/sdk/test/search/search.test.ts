import { readFileSync } from 'node:fs';
import { cleanEnv, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { createWrit } from '../../src/index.ts';

const { tuned } = parse(readFileSync(new URL('questions.yaml', import.meta.url), 'utf8'));

function open(env = {}) {
  const writ = createWrit({ cwd: scratch({ 'writ.yaml': '{}' }), env: cleanEnv(env) });
  onTestFinished(writ.close);
  return async (query: string, more = {}) => (await writ.search({ query, ...more })).data;
}

test('nine in ten plain questions have their answer among the first three', async () => {
  const search = open();
  const missed: string[] = [];
  for (const [question, answers] of Object.entries<string[]>(tuned)) {
    const { ranked } = await search(question, { limit: 3 });
    if (!ranked.some((name) => answers.includes(name))) missed.push(question);
  }
  expect(Object.keys(tuned)).toHaveLength(60);
  expect(missed.length, missed.join('\n')).toBeLessThanOrEqual(6);
  for (const question of ['add label to issue', 'open a pull request from my branch', 'ci logs', 'bump dependency'])
    expect(missed).not.toContain(question);
}, 60_000);

test('an operation that the forges share is listed once, for the forge that is named or set up', async () => {
  const search = open();
  const { ranked, operations } = await search('merge a pull request');
  expect(ranked.filter((name) => name.endsWith(' pr merge'))).toEqual(['github pr merge']);
  expect(operations[0].alsoIn).toEqual(['gitea', 'gitlab', 'forge']);
  expect((await search('gitlab merge request close')).ranked[0]).toBe('gitlab pr close');
  expect((await search('close issue', { provider: 'gitea' })).ranked[0]).toBe('gitea issue close');
  expect((await open({ GITEA_URL: 'http://127.0.0.1:1' })('close issue')).ranked[0]).toBe('forge issue close');
});

test('a misspelled or unfinished word is understood', async () => {
  const search = open();
  expect((await search('list milestnes')).ranked).toContain('github issues list-milestones');
  expect((await search('list collab')).ranked).toContain('github repos list-collaborators');
});

test.each(['xyzzy', 'the', '((', '__proto__ xyzzy'])('%s finds no good answer, and gets a hint', async (query) => {
  expect((await open()(query)).hint).toMatch(/^Nothing matches .*kubernetes/);
});

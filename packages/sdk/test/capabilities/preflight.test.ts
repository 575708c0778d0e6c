import { git, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const FILES = {
  'writ.yaml': `
secrets: {KEY: {env: UNSET}}
policy:
  paths: {read: [src], write: [src]}
  defaults: {person: {destroy: deny}}
  rules: [{deny: [git push, git fetch], resource: [origin, origin/*]}]`,
  'capabilities/put.yaml': 'inputs: {to: {}}\nsteps: [{provider: files, args: "write ${inputs.to} content=x"}]',
};
const env = { GITHUB_API_URL: 'http://127.0.0.1:9', GH_TOKEN: 'dummy-token' };
const after = (step) => `steps:\n  - set: {later: src}\n  - approve: Go on?\n  - ${step}`;

test('a value that is still to come refuses no run, whatever its default would be', async () => {
  const { run } = project(FILES, { env });
  for (const step of [
    '{provider: files, args: "read ${vars.later}"}',
    '{provider: files, args: "list ${vars.later}"}',
    '{provider: files, args: "copy src/a ${vars.later}"}',
    '{provider: files, args: "json set ${vars.later} a value=1"}',
    '{provider: git, args: "push ${vars.later} main"}',
    '{provider: git, args: "fetch ${vars.later}"}',
    '{provider: git, args: "clone ssh://127.0.0.1:9/a ${vars.later}"}',
    '{provider: github, args: api POST /graphql, with: {body: "${vars.later}"}}',
    '{provider: http, args: post http://127.0.0.1:9/graphql, with: {body: "${vars.later}"}}',
    '{uses: put, with: {to: "${vars.later}"}}',
  ]) {
    expect([step, (await run(after(step))).error.message]).toEqual([step, 'Go on?']);
  }
});

test('what is known already refuses it: any item of a list, the inputs of a call, and the other parameters', async () => {
  const { run } = project(FILES, { env });
  for (const [step, code] of [
    ['{for: [src/a, b], provider: files, args: "write ${item} content=x"}', 'denied'],
    ['{uses: put, with: {to: b}}', 'denied'],
    ['{uses: put, with: {to: "${secrets.KEY}"}}', 'secret_missing'],
    ['{provider: files, args: "write b content=${vars.later}"}', 'denied'],
    ['{provider: git, args: "push up ${vars.later} force=true"}', 'denied'],
  ]) {
    expect([step, (await run(after(step))).error.code]).toEqual([step, code]);
  }
});

test('lanes with nothing to branch from are refused by plan and run, unless they are in another repository', async () => {
  const dir = scratch();
  const { run, writ } = project(dir);
  const text = after('{lane: a, run: touch a}');
  expect((await writ.plan({ text })).error.message).toContain('is in no repository');
  expect((await run(after(`{repo: ${repository()}, lane: a, run: touch a}`))).error.code).toBe('waiting');
  git(dir, 'init');
  expect((await run(text)).error.message).toContain('has none yet');
});

test('an edit of the whole project is not refused because its globs are still to come', async () => {
  const step = '{provider: files, args: "json set . a value=1 include=${vars.later}"}';
  expect((await project().run(after(step))).error.message).toBe('Go on?');
});

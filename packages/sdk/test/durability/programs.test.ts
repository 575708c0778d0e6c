import { renameSync } from 'node:fs';
import { defineOperation, defineProvider } from '@writ/engine-api';
import { addRemote, git, loopback, repository, scratch, writeFiles } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { last, site } from './site.ts';

/** A site whose `gh` and `kubectl` count their starts, and then do as `ending` says. */
function failing(ending) {
  const program = `#!/bin/sh\necho sent >> sent\n${ending}\n`;
  const tools = scratch({ gh: program, kubectl: program });
  const made = site({}, { PATH: `${tools}:${process.env.PATH}` });
  return { ...made, sent: () => made.read('sent').trim().split('\n').length };
}

const POST = 'gh api -X POST repos/a/b/issues';
const step = (line, more = '') => ({ text: `steps:\n  - {id: post, run: "${line}", ${more}}` });

describe('a program that may have written before it failed', () => {
  test.each([
    [POST, 'echo "gh: Bad Gateway (HTTP 502)" >&2; exit 1'],
    [POST, 'echo "unexpected EOF" >&2; exit 1'],
    ['gh issue create -R a/b -t T', 'echo https://github.com/a/b/issues/1; echo "HTTP 404" >&2; exit 1'],
    ['kubectl create -n web job j --image i', 'echo "Error from server (InternalError)" >&2; exit 1'],
  ])('is in doubt on a retry: %s, %s', async (line, ending) => {
    const { writ, sent } = failing(ending);
    const { data } = await writ.run(step(line, 'retry: {attempts: 3}'));
    expect([data.waiting[0]?.reason, sent()]).toEqual(['in_doubt', 1]);
  });

  test('fails its step, and is sent again only once a person says so', async () => {
    const { writ, sent } = failing('echo "HTTP 502" >&2; exit 1');
    expect(await writ.run(step(POST))).toMatchObject({
      error: { code: 'exit_status' },
      data: { status: 'failed', unknownOutcomes: [{ step: 'post' }] },
    });
    expect([(await writ.resume(last)).data.waiting[0].reason, sent()]).toEqual(['in_doubt', 1]);
    await writ.resolve({ ...last, step: 'post', as: 'retry' });
    expect(sent()).toBe(2);
  });

  test.each([
    [POST, '', 'echo "gh: Validation Failed (HTTP 422)" >&2; exit 1'],
    [POST, '', 'exit 4'],
    [POST, 'idempotent: true', 'echo "HTTP 502" >&2; exit 1'],
    ['gh api repos/a/b/issues', '', 'echo "HTTP 502" >&2; exit 1'],
    ['kubectl create -n web job j --image i', '', 'echo "Error from server (Forbidden): no" >&2; exit 1'],
  ])('is tried again where that is safe: %s, %s, %s', async (line, more, ending) => {
    const { writ, sent } = failing(ending);
    const { data } = await writ.run(step(line, `retry: {attempts: 2}, ${more}`));
    expect([data.status, data.unknownOutcomes, sent()]).toEqual(['failed', [], 2]);
  });

  test('is not a push that git reports as rejected', async () => {
    const dir = repository();
    addRemote(dir);
    git(dir, 'commit', '--amend', '--message', 'Rewritten');
    const { data } = await site(dir).writ.run(step('git push origin main', 'retry: {attempts: 2}'));
    expect([data.status, data.unknownOutcomes, data.steps[0].tries]).toEqual(['failed', [], 2]);
  });

  test('is any program that is killed inside a script', async () => {
    const { writ, read } = site();
    const text = "steps:\n  - script: |\n      sh -c 'echo sent >> sent; kill -9 $$'\n      exit $?";
    expect((await writ.run({ text })).error).toMatchObject({ code: 'exit_status', status: 137 });
    expect([(await writ.resume(last)).data.waiting[0].reason, read('sent')]).toEqual(['in_doubt', 'sent\n']);
  });
});

describe('a wrong shape', () => {
  test('of a reply is named with its operation', async () => {
    const server = await loopback(() => ({ body: { message: 'Welcome', portal: true } }));
    const { writ } = site({}, { GITHUB_API_URL: server.url, GH_TOKEN: 'dummy-token' });
    const { error } = await writ.run({ operation: 'github pr checks', args: ['a/b', '1'] });
    expect(error.code).toBe('request_failed');
    expect(error.message).toContain('github pr checks got {message, portal}, which lacks what it reads');
  });

  test("of a probe's answer is named with its operation", async () => {
    const send = defineOperation({
      ...{ name: 'send', summary: 'Send', why: 'REST', effect: 'write', transport: 'rest' },
      params: z.strictObject({}),
      output: z.null(),
      recovery: { find: async () => ({ found: true }) },
      perform: () => Promise.reject(new Error('the connection dropped')),
    });
    const providers = [defineProvider({ name: 'mail', summary: 'Mail', operations: [send] })];
    const { error } = await site().open({ providers }).run({ operation: 'mail send' });
    expect(error.message).toContain(
      "the probe of mail send returned {found}, and must return {state: 'landed', output}",
    );
  });
});

test('a run that went past failures has their count, when shown and when listed', async () => {
  const { writ } = site();
  const text =
    'steps:\n  - {for: [a, b, c], run: "false", continueOnError: true}\n  - {run: "false", continueOnError: true}';
  const counted = { status: 'succeeded', failedSteps: 4 };
  expect((await writ.run({ text })).data).toMatchObject(counted);
  expect((await writ.show(last)).data).toMatchObject(counted);
  await writ.run({ text: 'steps:\n  - run: "true"' });
  const [clean, listed] = (await writ.runs()).data.runs;
  expect([clean.failedSteps, listed]).toEqual([undefined, expect.objectContaining(counted)]);
});

test('a project folder that was renamed is named as the cause, and its run goes on once it is back', async () => {
  const { dir, env, writ } = site({});
  writeFiles(dir, { 'writ.yaml': '{}' });
  const { id } = (await writ.run({ text: 'steps:\n  - approve: Go?' })).data;
  const moved = `${scratch()}/renamed`;
  renameSync(dir, moved);
  const there = site(moved, { WRIT_HOME: env.WRIT_HOME }).writ;
  expect((await there.runs()).data.hint).toContain(`one that is gone: ${dir}`);
  expect((await there.show(last)).error.hint).toContain(dir);
  expect((await there.approve({ run: id })).error).toMatchObject({
    message: expect.stringContaining(dir),
    hint: expect.stringContaining('move it back'),
  });
  renameSync(moved, dir);
  expect((await writ.approve({ run: id })).ok).toBe(true);
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLE } from '@writ/testbed/cluster';
import { expect, onTestFinished } from 'vitest';
import { FIXTURES, openSite } from '../src/site.ts';

/** Puts back what a release left, until the test ends. */
export function restore(release, store, variables = {}) {
  const site = openSite(store, BUNDLE, variables);
  onTestFinished(site.close);
  site.run('tar', '-xzf', join(FIXTURES, release, `${store}.tar.gz`), '--no-same-owner', '-C', site.root);
  return { ...site, ...JSON.parse(readFileSync(join(site.root, 'left.json'), 'utf8')) };
}

/** Takes each run of written/project to its end. `results` is the repository that gets their branches. */
export function finishRuns({ writ, run, runs, head }, results) {
  const verify = () => expect(writ('audit', 'verify', '--head', head).data).toMatchObject({ runs: 5, problems: [] });
  const notes = (repository, id) => run('git', '-C', repository, 'show', `writ/${id}:notes`);
  const finish = (...args) => {
    const { error, data } = writ(...args);
    expect([error, data?.status], args.join(' ')).toEqual([null, 'succeeded']);
    return data;
  };
  verify();

  const ended = finish('show', runs.ended);
  expect([ended.outputs, ended.steps[0].output]).toEqual([{ length: 17_000 }, { long: 'é'.repeat(17_000) }]);

  expect(finish('approve', runs.unlanded).outputs).toEqual({ by: expect.any(String) });
  expect(notes(results, runs.unlanded)).toBe('begun\nfinished');

  // One approval is enough, and what is pushed is the commit that the release had landed.
  const landed = run('git', '-C', results, 'rev-parse', `writ/${runs.unpushed}`);
  expect(run('git', 'ls-remote', 'origin', `writ/${runs.unpushed}`)).toBe('');
  finish('approve', runs.unpushed);
  expect(run('git', 'ls-remote', 'origin', `writ/${runs.unpushed}`)).toContain(landed);

  expect(finish('respond', runs.hosted, 'review', '--text', 'It is.').outputs).toEqual({ said: 'It is.' });
  expect(notes(results, runs.hosted)).toBe('finished');

  const pushes = writ('audit', 'search', '--action', 'git push', '--decision', 'ask').data.entries;
  expect(pushes).toMatchObject([{ run: runs.unpushed, outcome: 'succeeded', approvedBy: expect.any(String) }]);

  finish('resume', runs.killed);
  expect(notes(results, runs.killed)).toBe('begun\nfinished');
  verify();
}

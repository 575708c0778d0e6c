import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, cleanEnv, git, repository, scratch } from '@writ/testbed';
import { BUNDLE } from '@writ/testbed/cluster';
import { describe, expect, test } from 'vitest';
import { namesIn } from '../src/names.ts';
import { leavesOf, runScript } from '../src/script.ts';
import { FIXTURES, releases, WRITTEN } from '../src/site.ts';

function writ(cwd, ...args) {
  const env = cleanEnv({ npm_config_update_notifier: 'false' });
  const { status, stdout, stderr } = spawnSync(process.execPath, [BUNDLE, ...args], { cwd, env, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

describe.each(releases())('release %s', (release) => {
  const examples = join(FIXTURES, release, 'examples');
  const goneFrom = (file, now) =>
    readFileSync(join(FIXTURES, release, file), 'utf8')
      .trimEnd()
      .split('\n')
      .filter((line) => !now.includes(line));

  // tools/manual checks that api/ is current.
  test('no export is gone, and no member of one', () => {
    expect(goneFrom('names.txt', namesIn(join(import.meta.dirname, '../../../api')))).toEqual([]);
  });

  test('an SDK script that uses a plugin gets every field and value that it got then', () => {
    expect(goneFrom('replies.txt', leavesOf(runScript(join(import.meta.dirname, '../node_modules'))))).toEqual([]);
  });

  test('the examples that need a platform or an agent pass their cases', () => {
    const dir = scratch();
    for (const folder of [examples, join(WRITTEN, 'cases')]) cpSync(folder, dir, { recursive: true });
    const printed = writ(dir, 'test', '.');
    for (const name of ['fix-issue', 'sync-labels', 'upgrade-fleet', 'patterns/race']) expect(printed).toContain(name);
  });

  test('the release example releases the sample project', () => {
    const dir = repository();
    git(dir, 'tag', 'v1.0.0');
    const remote = addRemote(dir);
    cpSync(join(examples, 'sample-project'), dir, { recursive: true });
    cpSync(join(examples, 'release.yaml'), join(dir, 'capabilities/release.yaml'));
    git(dir, 'add', '--all');
    git(dir, 'commit', '--message', 'Add slugify');

    writ(dir, 'run', 'release', 'version=1.1.0', 'since=v1.0.0');
    expect(git(remote, 'log', '--format=%s', 'main')).toBe('Release 1.1.0\nAdd slugify\nFirst commit');
    expect(git(remote, 'show', 'v1.1.0:notes/1.1.0.md')).toBe('- Add slugify');
    expect(JSON.parse(git(remote, 'show', 'v1.1.0:package.json')).version).toBe('1.1.0');
  });
});

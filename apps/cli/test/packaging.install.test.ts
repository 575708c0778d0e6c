import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, globSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cleanEnv, git, scratch } from '@writ/testbed';
import { startPostgres, startTemporal } from '@writ/testbed/cluster';
import { marked } from 'marked';
import { afterAll, beforeAll, expect, inject, test, vi } from 'vitest';
import { OLDEST_NODE, VERSION } from '../src/launch/versions.ts';
import {
  CAPABILITY,
  expectCapabilityToRun,
  expectGuardToWork,
  expectServerToWork,
  expectWorkerToAskForItsPackage,
  expectWorkerToWork,
  project,
} from './installed.ts';
import { npm, npmEnv } from './npm.ts';
import { BUNDLE } from './writ.ts';

const root = join(import.meta.dirname, '../../..');
const tarballs = globSync(join(inject('tarballs'), '*.tgz'));
const command = join(inject('tarballs'), 'writ-cli.tgz');

const cluster = {};
beforeAll(async () => {
  [cluster.postgres, cluster.temporal] = await Promise.all([startPostgres(), startTemporal()]);
});
afterAll(() => Promise.all([cluster.postgres?.stop(), cluster.temporal?.stop()]));

function install(prefix, ...words) {
  npm(prefix, 'install', '--global', '--prefer-offline', '--prefix', prefix, ...words);
  return join(prefix, 'bin/writ');
}

async function expectToWorkAlone(writ) {
  expect(execFileSync(writ, ['--version'], { env: cleanEnv(), encoding: 'utf8' })).toBe(`${VERSION}\n`);
  expectCapabilityToRun(writ);
  expectGuardToWork(writ);
  await expectServerToWork(writ);
  expectWorkerToAskForItsPackage(writ, cluster);
}

/** The relative links of these pages that lead nowhere. */
const brokenLinks = (pages) =>
  pages.flatMap((page) => {
    const links = [];
    marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), ({ href }) => void (href && links.push(href)));
    const isBroken = (link) => !/^(\w+:|#)/.test(link) && !existsSync(join(dirname(page), link.split('#')[0]));
    return links.filter(isBroken).map((link) => `${page}: ${link}`);
  });

test("the command's tarball alone runs a capability, the guard and the server, and holds the notices and the manual", async () => {
  const prefix = scratch();
  await expectToWorkAlone(install(prefix, command));
  const read = (name) => readFileSync(join(prefix, 'lib/node_modules/@writ/cli', name), 'utf8');
  expect(read('dist/LICENSE')).toContain('MIT');
  expect(read('dist/NOTICES')).toMatch(/^zod [\d.]+ \(MIT\)\n\nMIT License/m);
  expect(read('dist/web/NOTICES.md')).toContain('react');
  expect(read('manual/docs/guard.md')).toContain('](commands.md');
});

test('npm by itself packs a command that runs', () => {
  const prefix = scratch();
  npm(join(root, 'apps/cli'), 'pack', '--pack-destination', prefix);
  expectCapabilityToRun(install(prefix, join(prefix, `writ-cli-${VERSION}.tgz`)));
});

test('one install of all the tarballs gives a worker, and packages with a licence, a changelog and links that work', async () => {
  const prefix = scratch();
  await expectWorkerToWork(install(prefix, ...tarballs), cluster);

  const folders = globSync(join(prefix, 'lib/node_modules/@writ/*'));
  expect(folders).toHaveLength(tarballs.length);
  for (const folder of folders) {
    expect(readdirSync(folder)).toEqual(expect.arrayContaining(['CHANGELOG.md', 'LICENSE', 'README.md']));
    expect(brokenLinks(globSync(join(folder, '{*.md,manual/**/*.md}')))).toEqual([]);
  }
});

test('an install from a git URL builds itself and does the same, and is a worker with the libraries in the project', async () => {
  const source = scratch();
  const files = git(root, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  for (const file of files) if (existsSync(join(root, file))) cpSync(join(root, file), join(source, file));
  git(source, 'init', '--quiet');
  git(source, 'add', '--all');
  git(source, 'commit', '--quiet', '--message', 'Snapshot');

  const prefix = scratch();
  const writ = install(prefix, '--install-links', `git+file://${source}`);
  await expectToWorkAlone(writ);
  expect(brokenLinks([join(prefix, 'lib/node_modules/writ-monorepo/README.md')])).toEqual([]);

  const cwd = project();
  npm(cwd, 'install', '--prefer-offline', '--prefix', cwd, ...tarballs.filter((tarball) => tarball !== command));
  await expectWorkerToWork(writ, cluster, cwd);
});

test('on Node 20 it says so and runs under the pinned Node, passing on input, signals and exit status', async () => {
  const old = scratch({ 'package.json': '{}' });
  npm(old, 'install', 'node@20.19.0');
  const node = join(old, 'node_modules/node/bin/node');
  const cwd = scratch({ 'slow.yaml': 'steps: [{script: "touch begun; sleep 60"}]' });
  const own = { XDG_CACHE_HOME: scratch(), WRIT_HOME: scratch(), PATH: `${dirname(node)}:${process.env.PATH}` };
  const writ = (args, options) => spawnSync(node, [BUNDLE, ...args], { cwd, encoding: 'utf8', ...options });

  const refused = writ(['list'], { env: { ...own, WRIT_NO_NODE_DOWNLOAD: '1' } });
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: writ needs Node 22.19.*20.19.0/) });
  expect(readdirSync(own.XDG_CACHE_HOME)).toEqual([]);

  const first = writ(['validate', '-'], { env: { ...npmEnv, ...own }, input: CAPABILITY });
  expect(first).toMatchObject({
    status: 0,
    stdout: '✓ stdin is valid\n',
    stderr: expect.stringMatching(/^writ needs Node.*\n$/),
  });
  expect(writ(['show'], { env: own }).status).toBe(2);

  const child = spawn(node, [BUNDLE, 'run', 'slow.yaml'], { cwd, env: own, stdio: 'ignore' });
  await vi.waitUntil(() => existsSync(join(cwd, 'begun')), { timeout: 60_000 });
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([130, null]);
});

test('on the oldest Node that it supports, it runs, waits, goes on and keeps its record, with no warning', () => {
  const oldest = scratch({ 'package.json': '{}' });
  npm(oldest, 'install', `node@${OLDEST_NODE}.0`);
  const cwd = scratch({
    'a.yaml': `lock: a
steps: [{run: echo hi, expect: "output.stdout.matches('^hi')"}, {approve: Go?}, {provider: files, args: write a content=a}]`,
  });
  const options = { cwd, env: cleanEnv({ WRIT_NO_NODE_DOWNLOAD: '1' }), encoding: 'utf8' };
  const node = join(oldest, 'node_modules/node/bin/node');
  const commands = {
    'run a.yaml': 4,
    'approve last': 0,
    'runs --status succeeded': 0,
    'token list': 0,
    'audit verify': 0,
  };
  for (const [line, status] of Object.entries(commands)) {
    const result = spawnSync(node, [BUNDLE, ...line.split(' '), '--json'], options);
    expect(result.status, `${line}: ${result.stdout}`).toBe(status);
    expect(result.stderr).not.toContain('Warning');
  }
  expect(readFileSync(join(cwd, 'a'), 'utf8')).toBe('a');
});

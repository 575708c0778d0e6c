// Runs the long tests, and those that need outside programs. Arguments go to vitest: `npm run test:real -- packages/engines`.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { parseEnv } from 'node:util';

const env = withTools(process.env);
const args = process.argv.slice(2).filter((arg) => arg !== '--');

// Installing needs the package registry, so that project alone runs with the network.
const projects = [
  { name: 'real', prefix: loopbackOnly() },
  { name: 'install', prefix: [] },
].filter(({ name }) => hasTests(name));

if (projects.length === 0) console.error(`error: no test matches ${args.join(' ')}`);
const statuses = projects.map(({ name, prefix }) => {
  const [program = '', ...rest] = [...prefix, 'vitest', 'run', '--project', name, ...args];
  return spawnSync(program, rest, { env, stdio: 'inherit' }).status;
});
process.exitCode = statuses.length > 0 && statuses.every((status) => status === 0) ? 0 : 1;

/** Adds the programs and variables that `.ci/install` has left. */
function withTools(base: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const tools = base.WRIT_TOOLS ?? join(base.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'writ-tools');
  const file = join(tools, 'env');
  if (!existsSync(file)) console.error('note: a test fails if its program is missing. .ci/install installs them all.');
  const variables = existsSync(file) ? parseEnv(readFileSync(file, 'utf8')) : {};
  return { ...variables, ...base, PATH: [join(tools, 'bin'), base.PATH, '/usr/sbin', '/sbin'].join(delimiter) };
}

/** The words that start a program in a network namespace with only loopback, or none where the system has none. */
function loopbackOnly(): string[] {
  const inside = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  for (const flags of [['--net'], ['--net', '--map-root-user']]) {
    const words = [...flags, ...inside];
    if (spawnSync('unshare', [...words, 'true'], { env }).status === 0) return ['unshare', ...words];
  }
  console.error('note: this system gives no network namespace, so the tests are not cut off from the network.');
  return [];
}

function hasTests(project: string): boolean {
  if (args.length === 0) return true;
  const listed = spawnSync('vitest', ['list', '--filesOnly', '--project', project, ...args], { env, encoding: 'utf8' });
  return listed.stdout.includes('.test.ts');
}

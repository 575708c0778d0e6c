import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startGitea } from '../../tools/testbed/src/gitea.ts';
import { median, type Row } from '../frame/benchmark.ts';
import { BUNDLE, project } from '../frame/project.ts';

const REPOSITORIES = 20;
/** One for each round. */
const BRANCHES = ['owners-1', 'owners-2', 'owners-3'];
/** Gitea goes on checking new pull requests after it has answered, which must not be charged to the next command. */
const SETTLE_MS = 3000;
const SCRIPT = 'echo "* @acme/platform" >> CODEOWNERS';
const ONE_REPOSITORY = `set -e
git clone --quiet "$GITEA_URL/loop/$2.git" "$1/$2" && cd "$1/$2"
${SCRIPT}
git add --all && git commit --quiet --message Owners && git push --quiet origin "HEAD:$1"
curl --fail --silent --output /dev/null --header "Authorization: token $GITEA_TOKEN" \\
  --json '{"head": "'"$1"'", "base": "main", "title": "Owners"}' "$GITEA_URL/api/v1/repos/loop/$2/pulls"
`;

/** Whole commands on a real Gitea, which must be on PATH. Both sides log in through the same credential helper. */
export default async function* (): AsyncIterable<Row> {
  const gitea = await startGitea();
  try {
    const dev = gitea.addUser('dev');
    const names = Array.from({ length: REPOSITORIES }, (_, index) => `svc-${index}`);
    for (const org of ['loop', 'fleet']) {
      await gitea.api(dev, 'POST', '/orgs', { username: org });
      for (const name of names)
        await gitea.api(dev, 'POST', `/orgs/${org}/repos`, { name, private: true, auto_init: true, readme: 'Default' });
    }
    using sample = project({ 'one.sh': ONE_REPOSITORY, 'bin/started': '' });
    const helper = `!f() { echo username=dev; echo password=${dev.token}; }; f`;
    const settings = `[user]\nname = Dev\nemail = dev@example.com\n[credential]\nhelper = "${helper}"\n`;
    writeFileSync(join(sample.env.HOME, '.gitconfig'), settings);
    // Each side finds git through this, which counts the starts. Git's own children do not pass it.
    const [bin, started] = [join(sample.dir, 'bin'), join(sample.dir, 'bin/started')];
    const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    writeFileSync(join(bin, 'git'), `#!/bin/sh\necho >> '${started}'\nexec '${git}' "$@"\n`, { mode: 0o755 });
    const env = { ...sample.env, PATH: `${bin}:${sample.env.PATH}`, GITEA_URL: gitea.url, GITEA_TOKEN: dev.token };

    async function measure(program: string, ...args: string[]) {
      await setTimeout(SETTLE_MS);
      writeFileSync(started, '');
      const start = performance.now();
      const { stdout } = await promisify(execFile)(program, args, { cwd: sample.dir, env });
      return { ms: performance.now() - start, stdout, each: readFileSync(started).length / REPOSITORIES };
    }
    async function change(branch: string, state: string) {
      const inputs = [`org=${gitea.url}/fleet`, `branch=${branch}`, 'title=Owners', `script=${SCRIPT}`];
      const measured = await measure(process.execPath, BUNDLE, 'run', 'change-fleet', ...inputs);
      const states = JSON.parse(measured.stdout).repositories.map((row: { state: string }) => row.state);
      assert.deepEqual(states, Array(REPOSITORIES).fill(state));
      return measured;
    }

    const rounds: Record<'loop' | 'first' | 'again' | 'processes', number>[] = [];
    for (const branch of BRANCHES) {
      // Neither side has a clone from an earlier round.
      rmSync(env.WRIT_HOME, { recursive: true, force: true });
      const loop = await measure('sh', '-c', `echo ${names.join(' ')} | xargs -n 1 -P 8 sh one.sh ${branch}`);
      const first = await change(branch, 'opened');
      const again = await change(branch, 'unchanged');
      rounds.push({ loop: loop.ms, first: first.ms, again: again.ms, processes: first.each });
    }
    const of = (figure: keyof (typeof rounds)[number]) => median(rounds.map((round) => round[figure]));
    const common = { unit: 'ms', against: { name: 'a shell loop, 8 at a time', value: of('loop') } };
    yield { ...common, name: `a pull request in each of ${REPOSITORIES} repositories`, value: of('first'), atMost: 1 };
    yield { name: 'git processes for each', value: of('processes'), unit: 'processes', atMost: 10 };
    yield { ...common, name: 'the same command, with nothing to change', value: of('again'), atMost: 0.2 };
  } finally {
    await gitea.stop();
  }
}

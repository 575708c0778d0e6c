import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startGitea } from '../../tools/testbed/src/gitea.ts';
import type { Row } from '../frame/benchmark.ts';
import { BUNDLE, project } from '../frame/project.ts';

const REPOSITORIES = 20;
const SCRIPT = 'echo "* @acme/platform" >> CODEOWNERS';
const ONE_REPOSITORY = `set -e
git clone --quiet "$GITEA_URL/loop/$1.git" "$1" && cd "$1"
${SCRIPT}
git add --all && git commit --quiet --message Owners && git push --quiet origin HEAD:owners
curl --fail --silent --output /dev/null --header "Authorization: token $GITEA_TOKEN" \\
  --json '{"head": "owners", "base": "main", "title": "Owners"}' "$GITEA_URL/api/v1/repos/loop/$1/pulls"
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
      writeFileSync(started, '');
      const start = performance.now();
      const { stdout } = await promisify(execFile)(program, args, { cwd: sample.dir, env });
      return { ms: performance.now() - start, stdout, each: readFileSync(started).length / REPOSITORIES };
    }
    async function change(state: string) {
      const inputs = [`org=${gitea.url}/fleet`, 'branch=owners', 'title=Owners', `script=${SCRIPT}`];
      const measured = await measure(process.execPath, BUNDLE, 'run', 'change-fleet', ...inputs);
      const states = JSON.parse(measured.stdout).repositories.map((row: { state: string }) => row.state);
      assert.deepEqual(states, Array(REPOSITORIES).fill(state));
      return measured;
    }

    const loop = await measure('sh', '-c', `echo ${names.join(' ')} | xargs -n 1 -P 8 sh one.sh`);
    const first = await change('opened');
    const again = await change('unchanged');
    const common = { unit: 'ms', against: { name: 'a shell loop, 8 at a time', value: loop.ms } };
    yield { ...common, name: `a pull request in each of ${REPOSITORIES} repositories`, value: first.ms, atMost: 1 };
    yield { name: 'git processes for each', value: first.each, unit: 'processes', atMost: 10 };
    yield { ...common, name: 'the same command, with nothing to change', value: again.ms, atMost: 0.2 };
  } finally {
    await gitea.stop();
  }
}

// Does what docs/team.md says, reading its files and commands from the page.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cleanEnv, scratch } from '@writ/testbed';
import { parse } from 'yaml';
import { actionsStep } from '../../cli/test/ci/team.ts';

const ROOT = join(import.meta.dirname, '../../..');
const read = (file) => readFileSync(join(ROOT, file), 'utf8');

/** The page, with each of its example addresses replaced by the test's. */
export function teamPage(addresses: Record<string, string>) {
  const page = Object.entries(addresses).reduce((text, [from, to]) => text.replaceAll(from, to), read('docs/team.md'));
  const blocks = [...page.matchAll(/^```\w+\n([^`]+)```/gm)].map(([, text]) => text);
  const block = (opening) => blocks.find((text) => text.startsWith(opening));
  const shell = block('export ');
  return {
    floor: block('# policy.yaml'),
    charter: block('# writ.yaml'),
    variables: [...shell.matchAll(/(\w+)=/g)].map(([, name]) => name),
    commands: [...shell.matchAll(/^writ (.+)/gm)].map(([, words]) => words.split(' ')),

    /** Runs the workflow's step as a runner would for a push, with nothing but the job's identity. */
    async job(identity, { repo, commit }) {
      const given = { repo, ref: commit, ...parse(block('name: ')).jobs.deploy.steps[0].with };
      const { inputs, runs } = parse(read('action.yml'));
      const [{ env, run: script }] = runs.steps;
      const fill = (text) =>
        text.replace(/\$\{\{ inputs\.(\w+) \}\}/, (_, name) => given[name] ?? inputs[name].default);
      const filled = Object.fromEntries(Object.entries(env).map(([name, text]) => [name, fill(text)]));
      const step = actionsStep();
      const all = cleanEnv({ ...identity, ...step.env, ...filled, GITHUB_ACTION_PATH: ROOT });
      await promisify(execFile)('bash', ['-eo', 'pipefail', '-c', script], { cwd: scratch(), env: all });
      return step.outputs();
    },
  };
}

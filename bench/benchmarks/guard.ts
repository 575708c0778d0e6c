import { execFileSync } from 'node:child_process';
import { appendFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type Row, timeInTurns } from '../frame/benchmark.ts';
import { npmPeer } from '../frame/peers.ts';
import { BUNDLE } from '../frame/project.ts';
import { manyFiles, repository } from '../frame/repository.ts';

const PEER = 'cc-safety-net@2.4.5';
const CHARTER = { 'writ.yaml': 'policy: {rules: [{deny: github repo delete}]}\n' };
const HARMLESS = 'git status --short && grep -rn TODO src | head';
const RECORDED = 'git push origin feature';

/** Whole hook calls through the bundle, as an agent makes them. */
export default async function* (): AsyncIterable<Row> {
  const peer = realpathSync(join(npmPeer(PEER), 'node_modules/.bin/cc-safety-net'));
  using small = guarded(CHARTER);
  const { bare, harmless, theirs, recorded } = await timeInTurns(31, {
    bare: () => small.node('-e', '0'),
    harmless: () => small.hook(HARMLESS),
    theirs: () => small.hook(HARMLESS, [peer, 'hook', '--coding-cli']),
    recorded: () => small.hook(RECORDED),
  });
  if (small.entries() !== 32) throw new Error('the pushes, and only they, should have been recorded');
  const against = { name: '`node -e 0`', value: bare };
  yield { name: 'a harmless line', unit: 'ms', value: harmless, against, atMost: 1.4 };
  yield { name: 'a harmless line', unit: 'ms', value: harmless, against: { name: PEER, value: theirs }, atMost: 1 };
  yield { name: 'a line that is judged and recorded', unit: 'ms', value: recorded, against, atMost: 3 };

  const files = manyFiles(20_000);
  const paths = Object.keys(files);
  using large = guarded({ ...CHARTER, ...files });
  for (const path of paths.slice(0, 10)) appendFileSync(join(large.dir, path), 'changed\n');
  large.git('add', ...paths.slice(0, 5));
  const { status, saving, plain } = await timeInTurns(15, {
    status: () => large.git('status'),
    saving: () => large.hook('git reset --hard'),
    plain: () => large.hook('gh issue comment 1 --repo a/b --body done'),
  });
  if (large.entries() !== 32) throw new Error('each call should have been recorded');
  const common = { unit: 'ms', against: { name: '`git status`', value: status } };
  yield {
    ...common,
    name: 'saving 10 files of 20,000, beyond a call that is only recorded',
    value: saving - plain,
    atMost: 3,
  };
  yield { ...common, name: 'the whole of that call', value: saving };
}

function guarded(files: Record<string, string>) {
  const sample = repository(files);
  const options = { cwd: sample.dir, env: sample.env, encoding: 'utf8' } as const;
  function hook(command: string, args = [BUNDLE, 'guard', 'hook', 'claude']): void {
    const call = {
      hook_event_name: 'PreToolUse',
      session_id: 's',
      tool_use_id: 't',
      cwd: sample.dir,
      tool_name: 'Bash',
    };
    const answer = execFileSync(process.execPath, args, {
      ...options,
      input: JSON.stringify({ ...call, tool_input: { command } }),
    });
    if (answer) throw new Error(`${command} did not pass: ${answer}`);
  }
  const entries = (): number => JSON.parse(sample.writ('guard', 'log', '--limit', '99', '--json')).data.entries.length;
  return { ...sample, hook, entries };
}

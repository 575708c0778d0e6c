import { spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { addRemote, cleanEnv, git, repository, scratch } from '@writ/testbed';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classify } from './harness.ts';

const seed = Number(process.env.WRIT_FUZZ_SEED ?? 11);
const numRuns = Number(process.env.WRIT_FUZZ_RUNS ?? 250);

const words = (text) => fc.constantFrom(...text.trim().split(/\s+/));
const some = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength });

const longOption = fc
  .tuple(
    words(`force force-with-lease force-if-includes delete mirror prune all tags dry-run follow-tags atomic push-option
      repo verify quiet set-upstream end-of-options thin`),
    fc.constantFrom('--', '--', '--', '--no-'),
    fc.constantFrom(1, 2, 3, 7, 99, 99, 99),
    fc.constantFrom('', '', '', '', '=main', '=origin'),
  )
  .map(([name, dashes, length, value]) => dashes + name.slice(0, length) + value);
const bundle = fc
  .array(words('u q v n o 4 f d'), { minLength: 1, maxLength: 3 })
  .map((letters) => `-${letters.join('')}`);
const refspec = fc
  .tuple(
    fc.constantFrom('', '', '', '', '', '+'),
    fc.constantFrom('main', 'HEAD', '@', 'hot-fixes', 'v1', 'tag', 'refs/heads/*', 'main~', '', '0'.repeat(40)),
    fc.constantFrom('', '', '', ':', ':main', ':refs/heads/theirs', ':v1', ':refs/heads/*', ':new'),
  )
  .map((parts) => parts.join(''));
const globals = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(['push'], ['-C', '.', 'push'], ['-P', '-c', 'user.name=x', 'push']) },
  fc.constantFrom(
    ['-c', 'remote.origin.mirror', 'push'],
    ['-c', 'REMOTE.origin.PUSH=+main:main', 'push'],
    ['-c', 'alias.up=push -f', 'up'],
  ),
);
const option = fc.oneof(
  longOption,
  bundle,
  words('-- -o -u -q --atomic --no-verify --push-option --repo --mirror --mir'),
);
const plainRefspec = words('main HEAD hot-fixes v1 main:theirs main:new :');
const pushLine = fc
  .tuple(
    globals,
    some(option, 2),
    fc.constantFrom(['origin'], ['origin'], ['origin'], []),
    some(fc.oneof(plainRefspec, refspec), 2),
    some(option, 1),
  )
  .map((parts) => parts.flat());

/** Every ref on the remote has a commit that the clone lacks, so any change to one of them loses work. */
function diverged(prepare = () => {}) {
  const dir = repository();
  const remote = addRemote(dir);
  git(dir, 'commit', '--allow-empty', '-m', 'Theirs');
  git(dir, 'push', 'origin', 'main', 'main:theirs', 'main:refs/tags/v1');
  git(dir, 'commit', '--allow-empty', '--amend', '-m', 'Ours');
  git(dir, 'branch', 'hot-fixes');
  git(dir, 'tag', 'v1');
  prepare(dir);
  git(remote, 'config', 'receive.advertisePushOptions', 'true');
  git(remote, 'config', 'receive.denyDeleteCurrent', 'ignore');
  const kept = [join(dir, '.git'), remote].map((folder) => {
    const copy = scratch();
    cpSync(join(folder, 'refs'), join(copy, 'refs'), { recursive: true });
    for (const file of ['config', 'HEAD']) cpSync(join(folder, file), join(copy, file));
    return { folder, copy };
  });
  const restore = () => {
    for (const { folder, copy } of kept) {
      rmSync(join(folder, 'refs'), { recursive: true });
      rmSync(join(folder, 'packed-refs'), { force: true });
      cpSync(copy, folder, { recursive: true });
    }
  };
  return { dir, restore, refs: () => git(remote, 'for-each-ref').split('\n') };
}

test('no command line that makes real git force or delete is classed below destroy', {
  timeout: 60_000 + numRuns * 200,
}, () => {
  const { dir, restore, refs } = diverged();
  // Only the local remote can be reached, whatever a generated word looks like.
  const env = cleanEnv({ GIT_ALLOW_PROTOCOL: 'file' });
  const original = refs();
  const seen = { lost: 0, harmless: 0 };
  fc.assert(
    fc.property(pushLine, (args) => {
      const destroys = classify(args).some(({ effect }) => effect === 'destroy');
      // Lines classed as destroy are run only until it is plain that a loss would be noticed.
      if (destroys && seen.lost >= 5) return true;
      const { stderr } = spawnSync('git', args, { cwd: dir, env, encoding: 'utf8' });
      const now = refs();
      restore();
      const lost = original.some((ref) => !now.includes(ref));
      if (lost) seen.lost++;
      if (!destroys && /^To /m.test(stderr)) seen.harmless++;
      return destroys || !lost;
    }),
    { seed, numRuns },
  );
  expect(seen.lost).toBeGreaterThan(4);
  expect(seen.harmless).toBeGreaterThan(10);
});

const localLine = fc
  .tuple(
    words('branch tag fetch fetch switch checkout'),
    some(
      words(`-d -D -f -m -M -c -C -b -B -p -P -t -l -q -u -qf -mf -fq --del --forc --force-c --no-force --prune --prune-t
        --tags --move --copy --list --refmap= --track --orphan --multiple --`),
      2,
    ),
    words(`mine mine mine,main main,mine v1 v1,main origin origin,main:mine origin,+main:mine origin,+main:heads/mine
      origin,tag,v1 origin,+v1:v1 origin,refs/heads/*:refs/heads/* origin,refs/tags/*:refs/tags/* .,+main:mine`),
    some(words('-f -d -p --prune'), 1),
  )
  .map(([name, options, operands, last]) => [name, ...options, ...operands.split(','), ...last]);

test('no command line that makes real git drop a local branch or tag is classed below destroy', {
  timeout: 60_000 + numRuns * 200,
}, () => {
  const { dir, restore } = diverged((clone) => {
    for (const ref of ['refs/heads/mine', 'refs/tags/v1']) {
      git(clone, 'update-ref', ref, git(clone, 'commit-tree', '-m', ref, 'HEAD^{tree}'));
    }
  });
  const own = git(dir, 'rev-parse', 'mine', 'v1').split('\n');
  let losses = 0;
  fc.assert(
    fc.property(localLine, (args) => {
      const destroys = classify(args).some(({ effect }) => effect === 'destroy');
      if (destroys && losses > 0) return true;
      spawnSync('git', args, { cwd: dir, env: cleanEnv({ GIT_ALLOW_PROTOCOL: 'file', GIT_EDITOR: ':' }) });
      const kept = git(dir, 'rev-list', '--branches', '--tags');
      restore();
      if (own.every((commit) => kept.includes(commit))) return true;
      losses++;
      return destroys;
    }),
    { seed, numRuns: Math.ceil(numRuns / 3), examples: [[['branch', '-D', 'mine']]] },
  );
  expect(losses).toBe(1);
});

test('any words at all get a verdict', () => {
  const subcommand = words('push fetch checkout branch tag config stash remote log clean -c -C __proto__');
  fc.assert(
    fc.property(subcommand, some(fc.oneof(option, refspec, fc.string({ unit: 'binary' })), 6), (first, rest) => {
      const actions = classify([first, ...rest]);
      return actions.length > 0 && actions.every(({ effect }) => ['read', 'write', 'destroy'].includes(effect));
    }),
    { seed, numRuns: numRuns * 5 },
  );
});

import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@writ/testbed';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isKnown, readShell } from '../src/index.ts';
import { realHost } from './line.ts';

const seed = Number(process.env.WRIT_FUZZ_SEED ?? 16);
const numRuns = Number(process.env.WRIT_FUZZ_RUNS ?? 150);

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const among = (text) => fc.constantFrom(...text.trim().split(/\s*[|\n]\s*/));
const fill = (templates, ...parts) =>
  fc
    .tuple(fc.constantFrom(...templates), ...parts)
    .map(([template, ...values]) =>
      template.replace(/#(q?)(\d)/g, (_, quoted, at) => (quoted ? quote(values[at]) : values[at])),
    );

const word =
  among(String.raw`a | -f | 'b c' | "d e" | f\ g | '' | $'h\x69' | $A | "$A" | $B | x$A | "$@" | $1 | {j,k} | *.txt
  ${'${A:-l}'} | ${'${B#o}'} | ${'${U:=m}'} | ${'"${L[@]}"'} | $((1+2)) | ~ | 'fails; x' | "$(echo n)" | $(prints)`);
const program = fc.oneof(
  { weight: 6, arbitrary: among('works | fails | prints') },
  among(String.raw`wor''ks | \works | "fails" | $P | ./bin/works | {works,x} | w*ks | $(echo works)`),
);
const simple = fc.tuple(program, fc.array(word, { maxLength: 3 })).map((words) => words.flat().join(' '));
const wrapped = fill(
  [
    ...['env #0', 'env -u X A=1 #0', 'timeout -s KILL 9 #0', 'nice -n 1 #0', 'command #0', 'time #0', '(exec #0)'],
    ...['A=2 #0', '! #0', '#0 >out 2>&1', 'echo p q | xargs #0', 'prints | xargs -n 1 #0', 'echo r | xargs -I % #0 %'],
    'find . -name one.txt -exec #0 {} \\;',
  ],
  simple,
);
const setting = among(`A=s | A='t u' | B=$A | A+=v | unset A | P=fails | export A=w B=one | IFS=o | set -- y z | shift
  L=(1 '2 3') | read A <<<in | A=$(prints) | cd . | declare B=d | printf -v A pv`);
const NESTED = [
  ...['#0; #1', '#0\n#1', '#0 && #1', '#0 || #1', '{ #0; } | { #1; }', '( #0 ); #1', '{ #0; } & wait; #1'],
  ...['if #0; then #1; else works else $A; fi', 'for A in 1 "2 3"; do #0; done; #1', 'while #0; do #1; break; done'],
  ...['for B in 1 2; do #0; #1; done', 'case $A in s) #0;; *) #1;; esac', 'for B in 1 2; do #0 && continue; #1; done'],
  ...['f#2() { #0; }; f#2 x; #1', 'f#2() { local A=z; #0 || return; A=y; }; f#2; #1', ': "$( #0 )"; #1'],
  ...['cat <( #0 ); #1', 'eval #q0; #1', 'bash -c #q0 name arg; #1', 'bash -ec #q0', 'echo #q0 | bash', 'bash <<<#q0'],
  ...[
    "{ bash <<'END#2'\n#0\nEND#2\n}",
    '{ cat <<END#2\n$( #0 )\nEND#2\n}',
    '( trap #q0 EXIT; #1 )',
    '[[ -n $( #0 ) ]] && #1',
  ],
  ...[': ${N:-$( #0 )}', 'echo #q0 >/dev/null; #1'],
];
// A function's name and a heredoc's end are those of their depth, so nothing calls or ends itself.
const lineOf = (depth) => {
  const leaf = fc.oneof(simple, simple, wrapped, setting);
  if (depth === 0) return leaf;
  const inner = lineOf(depth - 1);
  return fc.oneof(leaf, { weight: 4, arbitrary: fill(NESTED, inner, inner, fc.constant(String(depth))) });
};

/** Programs that only write down how they were called. */
function standIns() {
  const record = '#!/bin/sh\nprintf "%s\\0" "${0##*/}" "$@" > "$LOG/$$"\n';
  const programs = { works: record, fails: `${record}exit 1`, prints: `${record}echo out put` };
  const files = Object.entries(programs).map(([name, text]) => [`bin/${name}`, text]);
  const dir = scratch({ ...Object.fromEntries(files), 'one.txt': '', 'two.txt': '' });
  for (const [path] of files) chmodSync(join(dir, path), 0o755);
  return dir;
}

/** Whether the words that were read could turn out to be these. */
function covers([word, ...words], args) {
  if (word === undefined) return args.length === 0;
  if (isKnown(word)) return word === args[0] && covers(words, args.slice(1));
  if (word.splits || word.pattern) return [...args, ''].some((_, taken) => covers(words, args.slice(taken)));
  return args[0]?.startsWith(word.prefix) && args[0].endsWith(word.suffix) && covers(words, args.slice(1));
}

test('every command that real bash runs was found, or the line was reported as unreadable', {
  timeout: 60_000 + numRuns * 200,
}, async () => {
  const dir = standIns();
  const logs = scratch();
  const seen = { lines: 0, readable: 0, calls: 0, exact: 0 };
  const property = fc.asyncProperty(lineOf(3), async (line) => {
    const LOG = join(logs, String(seen.lines++));
    mkdirSync(LOG);
    const env = { PATH: `${dir}/bin:/usr/bin:/bin`, HOME: dir, LOG, A: 'first', P: 'works' };
    const { commands, unreadable } = await readShell(line, { directory: dir, env, host: realHost(env) });
    if (unreadable.length > 0) return;
    seen.readable++;
    spawnSync('bash', ['--norc', '-c', line], { cwd: dir, env, input: '' });
    for (const file of readdirSync(LOG)) {
      const [name, ...args] = readFileSync(join(LOG, file), 'utf8').split('\0').slice(0, -1);
      if (name === undefined) continue;
      const found = commands.filter(({ program, words }) => program === name && covers(words.slice(1), args));
      expect(found, `${name} ${JSON.stringify(args)} ran unseen`).not.toEqual([]);
      seen.calls++;
      if (found.some(({ words }) => words.every(isKnown))) seen.exact++;
    }
  });
  await fc.assert(property, { seed, numRuns });
  // A reader that called everything unreadable or unknown would pass the above.
  expect(seen.readable).toBeGreaterThan(seen.lines / 2);
  expect(seen.exact).toBeGreaterThan(seen.calls / 2);
  expect(seen.calls).toBeGreaterThan(numRuns / 2);
});

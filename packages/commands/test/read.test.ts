import { cleanEnv, git, repository } from '@writ/testbed';
import { describe, expect, test } from 'vitest';
import { fileChanges, LIMITS, onlyReads, requestsOf } from '../src/index.ts';
import { hostWith, programs, read, realHost, show } from './line.ts';

describe('the commands of a line', () => {
  test.each([
    ['a; b && c || d | e & f', ['a', 'b', 'c', 'd', 'e', 'f']],
    ['a "$(b 1)" `c` <(d)', ['b 1', 'c', 'd', 'a ? ? /dev/fd/?']],
    [`g""it p\\ush $'\\x2df'`, ['git push -f']],
    ['F="push -f"; git $F "$F"', ['git push -f push -f']],
    ['git push origin {a,b{1..2}}', ['git push origin a b1 b2']],
    ['f() { git "$@"; }; g() { never; }; f push -f', ['git push -f']],
    ['for b in x y; do git push o $b; done', ['git push o x', 'git push o y']],
    ['x=1; while a $x; do x=2; done', ['a ?']],
    ['x=1; if a; then x=2; fi; b $x', ['a', 'b ?']],
    ['x=1; (x=2); x=3 a; b $x', ['a', 'b 1']],
    ['a=(git push); a+=(-f); "${a[@]}"', ['git push -f']],
    ['r=refs/heads/x; a ${r##*/} ${r%/*} ${1:-d} ${r:+e}', ['a x refs/heads ? e']],
    ['env -u A B=1 timeout -s KILL 5 nice -n 1 command git push', ['git push']],
    ['env -S "git push" -f', ['git push -f']],
    [`bash -euo pipefail -c 'git "$1"' _ push`, ['git push']],
    ['sh -c "cd $D && git push -f"', ['git push -f']],
    ['sh <<EOF\ngit push\nEOF', ['git push']],
    ['echo git push | bash', ['git push']],
    ['eval "git push"; trap "a" EXIT', ['git push', 'a']],
    ['echo a b | xargs -n1 git push o', ['git push o a', 'git push o b']],
    ['c | xargs -I{} git push {} x', ['c', 'git push ? x']],
    ['find src -name "*.o" -exec rm {} +', ['find src -name *.o -exec rm {} +', 'rm src/**/*.o']],
    ['sudo -u root npx -y tool@2 go', ['sudo -u root npx -y tool@2 go', 'npx -y tool@2 go', 'tool go']],
    [`git commit -m "$(cat <<'E'\ngit push -f\nE\n)"`, ['cat', 'git commit -m git push -f']],
    ['grep "rm -rf /" x # git push', ['grep rm -rf / x']],
  ])('%s', async (line, expected) => expect(await programs(line)).toEqual(expected));

  test('each knows its directory, its variables and what had to succeed', async () => {
    const { commands } = await read('export A=1; cd a && (cd /b; x) && y && B=2 z');
    const [x, y, z] = commands.filter(({ kind }) => kind === 'program');
    expect([x.directory, y.directory]).toEqual(['/b', '/repo/a']);
    expect([y.variables, z.variables]).toEqual([{ A: '1' }, { A: '1', B: '2' }]);
    expect(z.needs.map(({ program }) => program)).toEqual(['cd', 'y']);
  });

  test('a package script runs in its package, with its hooks and arguments', async () => {
    const scripts = { preship: 'a', ship: 'git push', prepublishOnly: 'b' };
    const host = hostWith({ '/repo/package.json': JSON.stringify({ scripts }) });
    expect(await programs('cd src; npm run ship -- -f', { host })).toEqual(['npm run ship -- -f', 'a', 'git push -f']);
    expect(await programs('pnpm ship -f', { host })).toEqual(['pnpm ship -f', 'a', 'git push -f']);
    expect(await programs('npm publish --dry-run', { host })).toContain('b');
  });

  test('a gh alias is what it stands for', async () => {
    const config = 'aliases:\n  m: pr merge $1 --admin\n  s: "!git push $1"';
    const host = hostWith({ '/h/.config/gh/config.yml': config }, { HOME: '/h' });
    expect(await programs('gh m 7 -d; gh s -f', { host })).toEqual(['gh pr merge 7 --admin -d', 'git push -f']);
  });

  test('git is asked for its aliases and its branch', async () => {
    const directory = repository();
    git(directory, 'config', 'alias.pf', 'push "--force"');
    git(directory, 'config', 'alias.go', '!git pf');
    const options = { directory, host: realHost(cleanEnv()) };
    expect(await programs('git go o $(git branch --show-current)', options)).toContain('git push --force o main');
    expect(await programs('git -c alias.x=push x', options)).toEqual(['git -c alias.x=push push']);
    expect(await programs('git switch x; a $(git branch --show-current)', options)).toContain('a ?');
  });
});

describe('what cannot be read', () => {
  test.each([
    ['$TOOL push', 'unknown'],
    ['curl x | sh', 'unknown'],
    ['eval "$(a)"', 'unknown'],
    ['bash deploy.sh', 'file'],
    ['echo "open', 'syntax'],
    ['a $(if)', 'syntax'],
    ['f() { f; }; f', 'limit'],
    ['a {1..99}{1..99}{1..99}', 'limit'],
    [`x=aaaaaaaa; ${'x=$x$x; '.repeat(40)}`, 'limit'],
    ['a;'.repeat(LIMITS.commands + 1), 'limit'],
    ['a'.repeat(LIMITS.length + 1), 'limit'],
    [`${'$('.repeat(5000)}a${')'.repeat(5000)}`, expect.stringMatching(/limit|syntax/)],
    [`${'env '.repeat(200)}a`, 'limit'],
  ])('case %#', async (line, kind) => expect((await read(line)).unreadable.at(-1)?.kind).toEqual(kind));
});

describe('known reads', () => {
  test.each([
    'ls -la | head -5 2>/dev/null',
    'cd src && git status && git log --oneline -5 2>&1',
    `sed -n '1,20p' a; sed 's/a/b/g' a; awk '{print $1}' a`,
    'find . -name "*.ts" | xargs grep -l x',
    'timeout 5 cat "$FILE"',
  ])('%s', async (line) => expect(onlyReads(await read(line))).toBe(true));

  test.each([
    'ls > a',
    '{ ls; } >> a',
    'sort -o a b',
    'sed -i s/a/b/ a',
    `sed 's/a/b/w out' a`,
    `awk 'BEGIN{system("a")}'`,
    'find . -delete',
    'find . -exec a {} +',
    'rg --pre a b',
    'git diff --output=a',
    'git -c core.pager=a log',
    'git branch new',
    'uniq a b',
    './ls',
    'PATH=. ls',
    'cat $(a)',
    'sort $FLAGS a',
  ])('not %s', async (line) => expect(onlyReads(await read(line))).toBe(false));
});

test.each([
  ['rm -rf ~ build/* "$X/a"', ['delete -r /home/me', 'delete -r /repo/build/*', 'delete -r ?']],
  ['d=$(mktemp -d); cd "$d"; rm -r "$d" x', ['delete -r /tmp/tmp.?', 'delete -r /tmp/tmp.?/x']],
  ['mv a b/', ['move -r /repo/a', 'overwrite -r /repo/b/a']],
  ['a > b 2>> ../c; tee d', ['overwrite /repo/b', 'edit /c', 'overwrite /repo/d']],
  ['sed -i.bak -e s/a/b/ c', ['edit /repo/c']],
  ['find . -name "*.pyc" -delete', ['delete -r /repo/**/*.pyc']],
  ['find /x -name a | xargs rm', ['delete /x/**/a']],
])('the files that change: %s', async (line, expected) => {
  const changes = (await read(line)).commands.flatMap(fileChanges);
  expect(changes.map(({ change, recursive, path }) => `${change}${recursive ? ' -r' : ''} ${show(path)}`)).toEqual(
    expected,
  );
});

test.each([
  ['curl -fsSL example.com/a', { method: 'GET', url: 'http://example.com/a' }],
  ['curl -sXDELETE -H "A: b" https://h/a', { method: 'DELETE', url: 'https://h/a' }],
  ['echo -n x | curl -d @- --url https://h', { method: 'POST', url: 'https://h', body: 'x' }],
  ['wget -qO- --method=PUT --body-data x https://h', { method: 'PUT', url: 'https://h', body: 'x' }],
])('the request: %s', async (line, request) => {
  expect(requestsOf((await read(line)).commands.at(-1))).toEqual({ requests: [request] });
});

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loopback, repository, scratch } from '@writ/testbed';
import { expect, test } from 'vitest';
import { failure, open, PATH } from './bound.ts';

const NOTHING = { write: [], denyWrite: [], denyRead: [], allowRead: [], hosts: [] };

function sandboxed(argv, cwd, rules = {}, rest = {}, { processes } = open({ PATH })) {
  return processes.spawn({ argv, cwd, env: { PATH }, sandbox: { ...NOTHING, write: [cwd], ...rules }, ...rest });
}
const run = async (...args) => (await sandboxed(...args)).result;
const sh = (script, ...args) => ['sh', '-c', script, 'sh', ...args];

test('a program writes only its folder and its temporary folder, and nothing else is left there', async () => {
  const root = scratch({ '[lane]/kept': 'old', 'other/x': '' });
  const lane = join(root, '[lane]');
  const script = 'echo a >new; echo b >../other/new; echo c >kept; echo d >"$TMPDIR/t" && echo "$TMPDIR"; ls -A';
  const { stdout } = await run(sh(script), lane, { denyWrite: [join(lane, 'kept')] });

  const [temporary, ...seen] = stdout.trim().split('\n');
  expect(seen).toEqual(['kept', 'new']);
  expect(readdirSync(lane)).toEqual(['kept', 'new']);
  expect(readFileSync(join(lane, 'kept'), 'utf8')).toBe('old');
  expect(readdirSync(join(root, 'other'))).toEqual(['x']);
  expect(temporary).toMatch(/writ-.*\/tmp$/);
  expect(existsSync(temporary)).toBe(false);
});

test('zsh, which an agent may use as its shell, can write a here-document', async () => {
  expect(await run(['zsh', '-fc', 'cat <<END\nhello\nEND'], scratch())).toMatchObject({ stdout: 'hello\n' });
});

test('a hidden folder cannot be read, except for what is allowed or writable within it', async () => {
  const home = scratch({ token: 'planted', 'docs/a': 'open', 'lane/b': 'mine' });
  const rules = { denyRead: [home], allowRead: [join(home, 'docs')] };
  const { stdout } = await run(sh('cat ../token ../docs/a b; echo made >c'), join(home, 'lane'), rules);
  expect(stdout).toBe('openmine');
  expect(readFileSync(join(home, 'lane/c'), 'utf8')).toBe('made\n');
});

test('git hooks and configuration stay read-only', async () => {
  const dir = repository();
  const config = readFileSync(join(dir, '.git/config'), 'utf8');
  await run(sh('echo x >.git/hooks/pre-commit; echo x >>.git/config; echo x >ran'), dir);
  expect([existsSync(join(dir, 'ran')), existsSync(join(dir, '.git/hooks/pre-commit'))]).toEqual([true, false]);
  expect(readFileSync(join(dir, '.git/config'), 'utf8')).toBe(config);
});

/** Starts a script that goes on only once `finish` is called. */
async function paused(script, dir, rules) {
  const started = Promise.withResolvers();
  const listen = { interactive: true, onOutput: started.resolve };
  const program = await sandboxed(sh(`echo started; read line; ${script}`), dir, rules, listen);
  await started.promise;
  return {
    finish() {
      program.write('\n');
      return program.result;
    },
  };
}

test('a missing file stays protected until the last sandbox has ended, and is then missing again', async () => {
  const dir = scratch();
  const rules = { denyWrite: [join(dir, 'settings.json')] };
  const first = await paused('true', dir, rules);
  const second = await paused('echo planted >settings.json; cat settings.json', dir, rules);
  await first.finish();
  expect((await second.finish()).stdout).toBe('started\n{}');
  expect(readdirSync(dir)).toEqual([]);
});

test('sandboxes that protect the same missing files start and end in any order', async () => {
  const dir = scratch();
  const denyWrite = ['a.json', 'b.md', 'c'].map((name) => join(dir, name));
  const series = async (length) => {
    const replies = [];
    while (replies.length < length) replies.push(await run(sh('echo x >a.json || echo kept'), dir, { denyWrite }));
    return replies.map(({ stdout }) => stdout);
  };
  expect((await Promise.all([1, 2, 3].map(series))).flat()).toEqual(Array(6).fill('kept\n'));
  expect(readdirSync(dir)).toEqual([]);
});

test("a protected file of the user's own is kept, even if it is empty or was written meanwhile", async () => {
  const dir = scratch({ empty: '' });
  const program = await paused('true', dir, { denyWrite: [join(dir, 'empty'), join(dir, 'later')] });
  writeFileSync(join(dir, 'later'), 'x');
  await program.finish();
  expect(readdirSync(dir)).toEqual(['empty', 'later']);
});

test('arguments, variables, input and the exit status pass through unchanged', async () => {
  const text = `--a 'b' "c" \`d\` $(touch x) \${e} !f\n é`;
  const dir = scratch();
  const argv = sh('printf "%s|%s|%s|" "$1" "$2" "$VALUE"; cat; env | grep -c WRIT_; exit 7', text, '');
  const reply = await run(argv, dir, {}, { env: { PATH, VALUE: text }, stdin: text });
  expect(reply).toEqual({ exitCode: 7, stdout: `${text}||${text}|${text}0\n`, stderr: '' });
  expect(readdirSync(dir)).toEqual([]);
});

test("a program's variables do not act on the shells outside the sandbox", async () => {
  const outside = scratch();
  const dir = scratch({ 'rc.sh': `touch ${outside}/ran` });
  await run(['true'], dir, {}, { env: { PATH, BASH_ENV: join(dir, 'rc.sh') } });
  expect(readdirSync(outside)).toEqual([]);
});

test('sandboxes that run at once each reach only their own listed port', async () => {
  const servers = [await loopback(() => ({ body: 'one' })), await loopback(() => ({ body: 'two' }))];
  const script = `for (const url of process.argv.slice(1))
    console.log(await fetch(url).then((reply) => (reply.ok ? reply.text() : 'no'), () => 'no'))`;
  const argv = [process.execPath, '--input-type=module', '-e', script, ...servers.map(({ url }) => url)];
  const set = open({ PATH });
  const replies = await Promise.all(
    [[servers[0].host], [servers[1].host], []].map((hosts) => run(argv, scratch(), { hosts }, {}, set)),
  );
  expect(replies.map(({ stdout }) => stdout)).toEqual(['one\nno\n', 'no\ntwo\n', 'no\nno\n']);
  expect(servers.map(({ requests }) => requests.length)).toEqual([1, 1]);
});

test('an interactive program answers as it is written to, and ends when it is stopped', async () => {
  const stop = new AbortController();
  const heard = Promise.withResolvers();
  const onOutput = (_, text) => heard.resolve(text);
  const program = await sandboxed(['cat'], scratch(), {}, { interactive: true, signal: stop.signal, onOutput });
  program.write('ping\n');
  expect(await heard.promise).toBe('ping\n');
  stop.abort('enough');
  expect(await failure(program.result)).toBe('enough');
});

test('without its programs the sandbox refuses, and says how to go on', async () => {
  const dir = scratch();
  const error = await failure(run(['touch', 'ran'], dir, {}, {}, open({ PATH: scratch() })));
  expect(error.data).toMatchObject({ code: 'sandbox_missing', hint: expect.stringContaining('sandbox: off') });
  expect(readdirSync(dir)).toEqual([]);
});

test('a failure names the write or the host that was refused, unless the program carried on after it', async () => {
  const [outside, server] = [scratch(), await loopback(() => ({}))];
  const get = `node -e "fetch('${server.url}').then((reply) => console.log(reply.url, reply.status), () => console.log('${server.url}'))"`;
  const refusalOf = async (script) => (await run(sh(script), scratch(), { hosts: ['localhost:1'] })).refusal?.message;
  expect(await refusalOf(`mkdir ${outside}/cache`)).toBe(`the sandbox refused a write to ${outside}/cache`);
  expect(await refusalOf(`${get}; exit 1`)).toBe(`the sandbox refused a connection to ${server.host}`);
  expect(await refusalOf(`${get} >/dev/null; exit 1`)).toBeUndefined();
  expect(server.requests).toEqual([]);
});

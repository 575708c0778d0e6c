import { expect, test } from 'vitest';
import { COMMANDS } from '../src/commands/table.ts';
import { route } from '../src/entry/route.ts';
import { parse } from '../src/frame/parse.ts';

test.each([
  ['run', 'run needs CAPABILITY', 'writ run --help'],
  ['run x --yse', 'run has no flag --yse', 'Did you mean "--yes"?'],
  ['run x --version 1', 'run has no flag --version', 'An input is written version=VALUE.'],
  ['run x --constructor', 'run has no flag --constructor', 'writ run --help'],
  ['run x --inputs', '--inputs needs a value: --inputs FILE', 'writ run --help'],
  ['run x --inputs --yes', '--inputs needs a value: --inputs FILE', 'writ run --help'],
  ['run x --inputs a --inputs b', '--inputs is given twice', 'writ run --help'],
  ['run x --yes=false', '--yes takes no value', 'writ run --help'],
  ['show a b c', 'show does not take "c"', 'writ show --help'],
  ['runs --limit 1e3', '--limit must be 1 or more, but got "1e3"', 'writ runs --help'],
  [
    'plan x --format mermiad',
    '--format must be one of tree, mermaid, markdown, but got "mermiad"',
    'Did you mean "mermaid"?',
  ],
  ['audit verfy', 'audit has no command "verfy"', 'Did you mean "verify"?'],
  ['audit', 'audit needs one of: tail, verify, export, search, receipt, key', 'writ audit --help'],
  ['--verison', 'expected a command, but got "--verison"', 'Did you mean "--version"?'],
])('%s is refused with its cause', async (line, message, hint) => {
  await expect(route(line.split(' '))).rejects.toMatchObject({
    data: { code: 'invalid', message, hint: expect.stringContaining(hint) },
  });
});

test('flags go anywhere, and after -- every word is an argument', async () => {
  const { default: run } = await COMMANDS.run.load();
  expect(parse('run', run, ['-y', '-', 'a=1', '--inputs=f', '--', '--verbose'])).toMatchObject({
    args: { capability: '-', inputs: ['a=1', '--verbose'] },
    flags: { yes: true, inputs: 'f', verbose: false },
  });
});

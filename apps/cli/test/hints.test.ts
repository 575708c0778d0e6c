import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { COMMANDS } from '../src/commands/table.ts';
import { route } from '../src/entry/route.ts';
import { findCommand, subcommandsOf } from '../src/frame/lookup.ts';
import { takeSwitch } from '../src/frame/parse.ts';

const root = join(import.meta.dirname, '../../..');

/** It finds commands in hints, so as to reword them for the page, and suggests none. */
const PATTERNS = 'apps/web/src/parts/hints.ts';

/** Stands for a `${…}` in the source. */
const VALUE = 'VALUE';

/** After `writ`, these words make a sentence about the program and not a command. */
const PROSE = /^(is|does|needs|runs no|cannot|can|never|has|block|fence|command)\b/;
const SENTENCE_GOES_ON =
  /[.,;:](\s|$)|[)`'"\\]|\s(to|or|and|then|if|for|with|when|once|which|shows|lists|[>|#]|2>\S*)(\s|$)/;

/** Each command that the text suggests outside its comments, as words. */
function suggestions(source) {
  const code = source.replace(/^\s*(\/\/|\/?\*).*$/gm, '').replace(/'\{.*?\}'|(?<='writ [^'\n]*)"[^"'\n]*"/g, VALUE);
  const filled = code.replace(/\$\{(?:[^{}]|\{[^{}]*\})*\}/g, (whole) => (whole.includes('writ ') ? whole : VALUE));
  return [
    ...filled.matchAll(
      /(?<=[`'"(]|[:,.] |\b(?:[Rr]un|[Uu]se|[Ss]ee|[Tt]ry|with|or|then|by) |\s\s|\\n)writ ((?:[a-z]|--|VALUE).*?)(?=writ |$)/gm,
    ),
  ]
    .map(([, line]) => line.split(SENTENCE_GOES_ON)[0].trim())
    .filter((line) => !PROSE.test(line))
    .map((line) => line.split(/\s+/));
}

/** What is wrong with a command line, if anything. */
async function faultOf(writ, line) {
  const [, words] = takeSwitch(line, '--json');
  const [first] = words;
  if (first.includes(VALUE)) return undefined;
  if (first.startsWith('-') || findCommand(COMMANDS, words) || subcommandsOf(COMMANDS, first).length > 0) {
    return route(words).then(
      () => undefined,
      (error) => error.message,
    );
  }
  const { providers } = (await writ.providers()).data;
  if (!providers.some(({ name }) => name === first)) return `"${first}" is neither a command nor a provider`;
  if (words.length === 1 || words[1] === '--help' || words.slice(1, 3).includes(VALUE)) return undefined;
  const { data, error } = await writ.operation({ name: words.join(' ') });
  if (error) return error.message;
  const names = words.flatMap((word) => /^(\w+)=/.exec(word)?.[1] ?? []);
  const unknown = data.params.additionalProperties
    ? undefined
    : names.find((name) => !(name in data.params.properties));
  return unknown && `${data.name} has no parameter "${unknown}"`;
}

async function faultsIn(sources) {
  const writ = createWrit({ cwd: scratch(), env: cleanEnv() });
  onTestFinished(() => writ.close());
  const faults = [];
  for (const [file, source] of sources) {
    for (const words of suggestions(source)) {
      const fault = await faultOf(writ, words);
      if (fault) faults.push(`${file}: writ ${words.join(' ')}: ${fault}`);
    }
  }
  return faults;
}

test('every command that a message suggests exists and parses', async () => {
  const files = globSync('{packages,apps}/*/src/**/*.{ts,tsx}', { cwd: root }).filter((file) => file !== PATTERNS);
  const sources = files.map((file) => [file, readFileSync(join(root, file), 'utf8')]);
  expect(sources.flatMap(([, source]) => suggestions(source)).length).toBeGreaterThan(30);
  expect(await faultsIn(sources)).toEqual([]);
});

test('the search for suggestions catches each kind of wrong one', async () => {
  const source = [
    'hint: `Run writ resume ${run.id} to go on, or writ cancel ${run.id}.`',
    "hint: 'See: writ stauts'",
    'hint: `Use writ resolve ${id} ${step} --finished.`',
    "hint: 'Try `writ show`.'",
    "hint: 'Try: writ git shove origin'",
    "hint: 'Try: writ git push origin main forse=true'",
  ].join('\n');
  expect(await faultsIn([['a', source]])).toEqual([
    expect.stringContaining('"stauts" is neither'),
    expect.stringContaining('no flag --finished'),
    expect.stringContaining('needs RUN'),
    expect.stringContaining('no operation'),
    expect.stringContaining('no parameter "forse"'),
  ]);
});

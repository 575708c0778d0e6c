import { escapeTemplate } from '@writ/doctrine';
import { createWrit } from '@writ/sdk';
import { selector } from '@writ/sdk/internal';
import { cleanEnv, scratch } from '@writ/testbed';
import { parse } from 'shell-quote';
import { expect, onTestFinished, test } from 'vitest';
import { takeFlag } from '../../../apps/cli/src/commands/operation-flags.ts';
import { COMMANDS } from '../../../apps/cli/src/commands/table.ts';
import { route } from '../../../apps/cli/src/entry/route.ts';
import { findCommand, subcommandsOf } from '../../../apps/cli/src/frame/lookup.ts';
import { COMMON_FLAGS } from '../../../apps/cli/src/frame/parameters.ts';
import { takeSwitch } from '../../../apps/cli/src/frame/parse.ts';
import { isCompose, PAGES } from './pages.ts';

/** The provider that docs/plugins.md builds. apps/cli/test/plugin.install.test.ts installs and calls it. */
const PLUGIN = 'flags';
/** The provider that docs/providers/openapi.md declares. */
const DECLARED = 'tracker';

const isCommand = (word) => word in COMMANDS || subcommandsOf(COMMANDS, word).length > 0 || /^(-|help$)/.test(word);

test('every command line in a block, and every example in help, is one that writ takes', async () => {
  const writ = open();
  const examples = await Promise.all(Object.values(COMMANDS).map(async ({ load }) => (await load()).default.examples));
  const scripts = [
    ...PAGES.flatMap(({ path, blocks }) => blocks.map((block) => [path, scriptOf(block)])),
    ...examples.flatMap((lines = []) => lines.map((line) => ['help', line])),
  ];
  const lines = scripts.flatMap(([place, script]) => callsIn(script).map((words) => ({ place, words })));
  expect(lines.length).toBeGreaterThan(50);
  expect(await faultsOf(lines, (words) => checkWhole(writ, words))).toEqual([]);
});

test('every command, flag and operation that a sentence or a table names exists', async () => {
  const writ = open();
  const mentions = PAGES.flatMap(({ path, spans }) =>
    spans.filter((span) => span.startsWith('writ ')).map((span) => ({ place: path, words: span.split(' ').slice(1) })),
  );
  expect(mentions.length).toBeGreaterThan(50);
  expect(await faultsOf(mentions, (words) => checkMention(writ, words))).toEqual([]);
});

function scriptOf({ lang, text }) {
  if (lang === 'console') return (text.match(/(?<=^\$ ).*/gm) ?? []).join('\n');
  if (isCompose({ lang, text })) return (text.match(/(?<=^ +command: \S*)writ .*/gm) ?? []).join('\n');
  return lang === 'sh' ? text : '';
}

/** The words after each `writ` that starts a command. */
function callsIn(script) {
  const commands = script
    .replaceAll('\\\n', ' ')
    .split('\n')
    .flatMap((line) => {
      const found = [[]];
      for (const token of parse(line, (name) => `$${name}`)) {
        if (typeof token === 'string' || token.op === 'glob') found.at(-1).push(token.pattern ?? token);
        else found.push([]);
      }
      return found;
    });
  return commands.flatMap((words) => {
    const start = words.findIndex((word) => !/^\w+=/.test(word));
    return words[start] === 'writ' ? [words.slice(start + 1)] : [];
  });
}

async function checkWhole(writ, line) {
  const [, words] = takeSwitch(line, '--json');
  await route(words);
  if (isCommand(words[0]) || [PLUGIN, DECLARED].includes(words[0])) return;
  if (words.includes('--help')) return checkMention(writ, words);
  const [, [provider, ...rest]] = takeSwitch(words, '--yes');
  const [select, others] = await takeFlag('select', writ, provider, rest);
  const [, args] = await takeFlag('override', writ, provider, others);
  if (select) selector(select);
  const { error } = await writ.validate({
    text: JSON.stringify({ steps: [{ provider, args: args.map(escapeTemplate) }] }),
  });
  if (error) throw new Error(error.message);
}

/** A mention may leave arguments out, and has placeholders in capitals. */
async function checkMention(writ, words) {
  const own = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  const [first] = own;
  const found = findCommand(COMMANDS, own);
  if (found) {
    const flags = Object.entries({ ...(await found.load()).default.flags, ...COMMON_FLAGS });
    const known = flags.flatMap(([name, { short }]) => [`--${name}`, `-${short}`]);
    const unknown = own
      .join(' ')
      .match(/(?<![\w-])--?[a-z][a-z-]*/g)
      ?.find((flag) => !known.includes(flag));
    if (unknown) throw new Error(`${found.name} has no flag ${unknown}`);
  } else if (isCommand(first)) {
    await route([...own.filter((word) => word !== '--json'), '--help']);
  } else if (/^[a-z]/.test(first)) {
    const name = own
      .join(' ')
      .match(/^([a-z][a-z-]*( |$))+/)[0]
      .trim();
    const { error } = await (name === first ? writ.operations({ provider: first }) : writ.operation({ name }));
    if (error) throw new Error(error.message);
  }
}

async function faultsOf(lines, check) {
  const faults = [];
  for (const { place, words } of lines) {
    await check(words).catch(({ message }) => faults.push(`${place}: writ ${words.join(' ')}: ${message}`));
  }
  return faults;
}

function open() {
  const writ = createWrit({ cwd: scratch(), env: cleanEnv() });
  onTestFinished(() => writ.close());
  return writ;
}

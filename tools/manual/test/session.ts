import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { scratch, writeFiles } from '@writ/testbed';
import { expect, onTestFinished } from 'vitest';
import { BUNDLE } from '../../../apps/cli/test/writ.ts';
import { ROOT, read } from '../src/files.ts';
import { fileOf, readPage } from './pages.ts';

/** The pages whose commands need a forge or an agent. guides.real.test.ts plays them. */
export const REAL_GUIDES = ['docs/guard.md', 'docs/release.md', 'docs/feature.md', 'docs/fleet.md'];

/** `writ serve` does not end, so apps/cli/test/serve.test.ts looks at what it prints. */
export const isPlayed = ({ lang, text }) => lang === 'console' && !text.startsWith('$ writ serve');

/**
 * Follows a page as its reader would: saves each named file, runs each `console` block, and compares what it prints.
 * `shownAs` maps this test's paths and addresses to the page's. `before` maps a command to what happens before it,
 * where the page tells that in prose, or to a list if it comes more than once. With WRIT_REWRITE_DOCS=1, a block that
 * differs is rewritten in the page.
 */
export async function play(path, { cwd, env, shownAs = {}, before = {} }) {
  writeFiles(env.HOME, { '.npmrc': 'update-notifier=false\naudit=false\nfund=false' });
  const bin = scratch({ writ: `#!/bin/sh\nexec node "${BUNDLE}" "$@"` });
  const options = { cwd, env: { ...env, PATH: `${bin}:${env.PATH}` } };
  const places = Object.entries({ ...shownAs, [cwd]: '/path/to/project', [env.HOME]: '/home/you' });
  const pending = Object.entries(before).flatMap(([line, acts]) => [acts].flat().map((act) => ({ line, act })));
  const ids = new Map();

  for (const block of readPage(path).blocks) {
    if (fileOf(block)) writeFiles(cwd, { [fileOf(block)]: block.text });
    if (!isPlayed(block)) continue;
    let printed = '';
    for (const [part, line] of block.text.matchAll(/^\$ (.*)\n(?:(?!\$ ).*\n)*/gm)) {
      const due = pending.findIndex((each) => each.line === line);
      if (due >= 0) await pending.splice(due, 1)[0].act();
      const typed = line.replace(ID, (id) => ids.get(id) ?? id);
      const output = await shell(typed, options);
      // An id that the page shows stands, in its later commands, for the one that was printed in its place.
      const known = [...ids.values()];
      const fresh = idsIn(output).filter((id) => !known.includes(id));
      for (const id of idsIn(part)) if (!ids.has(id) && fresh.length > 0) ids.set(id, fresh.shift());
      printed += `$ ${line}\n${places.reduce((text, [here, shown]) => text.replaceAll(here, shown), output)}`;
    }
    compare(path, block.text, printed.replace(STILL_RUNNING, ''));
  }
  expect(
    pending.map(({ line }) => line),
    `commands that ${path} no longer has`,
  ).toEqual([]);
}

function shell(line, options) {
  const child = spawn('sh', ['-c', `exec 2>&1; ${line}`], { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill());
  return readAll(child.stdout);
}

/** In a page, a line that holds only `…` stands for any number of lines. */
function compare(path, shown, printed) {
  const parts = steady(shown).split(/^…\n/m);
  if (new RegExp(`^${parts.map(RegExp.escape).join('(?:.*\\n)*')}$`).test(steady(printed))) return;
  if (!process.env.WRIT_REWRITE_DOCS) return expect(steady(printed)).toBe(steady(shown));
  writeFileSync(
    join(ROOT, path),
    read(path).replace(shown, () => printed),
  );
}

/** The id of a run, or of one of the guard's entries. */
const ID = /(?<=\b(?:run|approve|reject|resume|undo|continue|diff|show|logs) |writ\/|\bg-)[0-9a-z]{12}\b/g;

const idsIn = (text) => [...new Set(text.match(ID))];

/** The line that a slow step prints to show that it is alive. */
const STILL_RUNNING = /^ *▸ .*\n/gm;

/** Replaces what differs from one run to the next. */
const steady = (text) =>
  text
    .replace(/\b[0-9a-f]{40,64}\b|(?<=commit )[0-9a-f]{12}\b/g, 'HASH')
    .replace(ID, 'ID')
    .replace(/(just now|\d+s ago) +/g, 'AGE ')
    .replace(/\b(\d+m ?)?\d+(\.\d)?m?s\b/g, 'TIME');

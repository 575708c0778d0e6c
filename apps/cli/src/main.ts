#!/usr/bin/env node
// This file and launch/ also run on a Node too old for the rest, which is why the rest is imported late.
import { cacheCompiledCode } from './launch/code-cache.ts';
import { isSupported, VERSION } from './launch/versions.ts';

const words = process.argv.slice(2);

if (words.length === 1 && words[0] === '--version') {
  process.stdout.on('error', () => {}).write(`${VERSION}\n`);
} else if (isSupported(process.versions.node)) {
  // The rest of the bundle reads this file's exports, which are set once it has run.
  Promise.resolve()
    .then(() => cacheCompiledCode(import.meta.dirname, words[0] ?? ''))
    .then(() => import('./entry/cli.ts'))
    .then(({ runCli }) => runCli(words))
    .then(process.exit);
} else {
  import('./launch/relaunch.ts').then(({ relaunch }) => relaunch(words));
}

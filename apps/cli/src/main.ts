#!/usr/bin/env node
// This file and launch/ also run on a Node too old for the rest, which is why the rest is imported late.
import { createRequire } from 'node:module';
import { cacheCompiledCode } from './launch/code-cache.ts';
import { collectSoonerUnderLoad } from './launch/heap.ts';
import { isSupported, VERSION } from './launch/versions.ts';

// Most schemas are used once or twice, so generating code for them costs more than it saves. zod's `config` would set
// this too, but only after the bundle had made its schemas.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

const words = process.argv.slice(2);

if (words.length === 1 && words[0] === '--version') {
  process.stdout.on('error', () => {}).write(`${VERSION}\n`);
} else if (!isSupported(process.versions.node)) {
  import('./launch/relaunch.ts').then(({ relaunch }) => relaunch(words));
} else if (words.length === 3 && words[0] === 'guard' && words[1] === 'hook' && !words[2]?.startsWith('-')) {
  // An agent waits for this before each command, so it is bundled apart from the rest: see src/hook.ts.
  cacheCompiledCode(import.meta.dirname, 'guard hook', /^hook\.js$/);
  createRequire(import.meta.filename)('./hook.js').runHook(words[2], import.meta.filename);
} else {
  collectSoonerUnderLoad();
  // The rest of the bundle reads this file's exports, which are set once it has run.
  Promise.resolve()
    .then(() => cacheCompiledCode(import.meta.dirname, words[0] ?? ''))
    .then(() => import('./entry/cli.ts'))
    .then(({ runCli }) => runCli(words))
    .then(process.exit);
}

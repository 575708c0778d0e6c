import { spawnSync } from 'node:child_process';
import { addRemote, cleanEnv, repository, scratch, writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { BUNDLE } from '../../../apps/cli/test/writ.ts';
import { fileOf, PAGES } from './pages.ts';

/** `writ serve` does not end, so apps/cli/test/serve.test.ts looks at what it prints. */
const isPlayed = ({ lang, text }) => lang === 'console' && !text.startsWith('$ writ serve');

/** Replaces what differs from one run to the next. */
const steady = (text) =>
  text
    .replace(/\b[0-9a-f]{40,64}\b/g, 'HASH')
    .replace(/(?<=\b(run|approve|reject) )[0-9a-z]{12}\b/g, 'RUN')
    .replace(/\b\d+(\.\d)?m?s\b/g, 'TIME')
    // The line that a slow step prints to show that it is alive.
    .replace(/^▸ .*\n/gm, '');

test.for(PAGES.filter(({ blocks }) => blocks.some(isPlayed)).map(({ path, blocks }) => [path, blocks]))(
  'the commands in %s print what it shows',
  ([, blocks]) => {
    const cwd = repository({ 'package.json': '{"scripts": {"test": "true"}}' });
    const remote = addRemote(cwd);
    const env = cleanEnv();
    writeFiles(env.HOME, { '.npmrc': 'update-notifier=false' });
    env.PATH = `${scratch({ writ: `#!/bin/sh\nexec node "${BUNDLE}" "$@"` })}:${env.PATH}`;

    for (const block of blocks) {
      if (fileOf(block)) writeFiles(cwd, { [fileOf(block)]: block.text });
      if (!isPlayed(block)) continue;
      const printed = block.text.match(/(?<=^\$ ).*/gm).map((line) => {
        const { stdout } = spawnSync('sh', ['-c', `exec 2>&1; ${line}`], { cwd, env, encoding: 'utf8' });
        return `$ ${line}\n${stdout.replaceAll(remote, '/path/to/origin.git').replaceAll(cwd, '/path/to/project')}`;
      });
      expect(steady(printed.join(''))).toBe(steady(block.text));
    }
  },
);

import { parseCharter } from '@writ/doctrine';
import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { runTests } from '@writ/testing';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { blocksIn, fileOf, isCompose, isWorkflow, PAGES } from './pages.ts';

/** The other tests in this folder take `sh`, `console` and `js`. `text` is for diagrams. */
const LANGUAGES = ['yaml', 'json', 'sh', 'console', 'js', 'text'];

test('every block says its language, and so how it is checked', () => {
  const others = PAGES.flatMap(({ path, blocks }) =>
    blocks.filter(({ lang }) => !LANGUAGES.includes(lang)).map(({ text }) => `${path}: ${text.split('\n')[0]}`),
  );
  expect(others, `use one of ${LANGUAGES.join(', ')}`).toEqual([]);
});

test.for(blocksIn('json'))('%s is JSON', ([, { text }]) => {
  expect(JSON.parse(text)).toBeTypeOf('object');
});

// Of a Compose file, only the command lines are ours.
test.for(blocksIn('yaml').filter(([, block]) => !isCompose(block) && !isWorkflow(block)))(
  '%s is valid',
  async ([, block]) => {
    const { text, page, index } = block;
    const value = parse(text);
    const named = page.blocks.slice(0, index + 1).filter(fileOf);
    const files = Object.fromEntries(named.map((each) => [fileOf(each), each.text]));
    if (value.cases) {
      const cwd = scratch(files);
      const results = await runTests(open(cwd), { cwd, targets: [fileOf(block)] });
      expect(results.map(({ failures }) => failures)).toEqual(value.cases.map(() => []));
    } else if (value.steps || Array.isArray(value)) {
      const { error, data } = await open(scratch(files)).validate({ text: value.steps ? text : `steps:\n${text}` });
      expect(error ?? data.warnings).toEqual([]);
    } else if (value.packs || value.plugins) {
      // These name what is not installed here, so they are only read.
      expect(parseCharter(text, 'writ.yaml').problems).toEqual([]);
    } else {
      expect((await open(scratch({ ...files, 'writ.yaml': text })).list()).error).toBeNull();
    }
  },
);

function open(cwd) {
  const writ = createWrit({ cwd, env: cleanEnv() });
  onTestFinished(() => writ.close());
  return writ;
}

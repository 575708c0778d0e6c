import { parseCapability } from '@writ/doctrine';
import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { find, read } from '../src/files.ts';
import { blocksIn, fileOf, isCompose } from './pages.ts';

const shipped = find('packages/sdk/src/pack/capabilities/*.md', 'examples/*.{md,yaml}', 'examples/patterns/*.yaml')
  .filter((path) => !/\.test\.yaml$|README\.md$/.test(path))
  .map((file) => ({ name: file, file, text: read(file), files: {} }));

const documented = blocksIn('yaml').flatMap(([name, block]) => {
  const value = isCompose(block) ? {} : parse(block.text);
  if (!value.steps && !Array.isArray(value)) return [];
  const named = block.page.blocks.slice(0, block.index + 1).filter(fileOf);
  const files = Object.fromEntries(named.map((each) => [fileOf(each), each.text]));
  return [{ name, file: 'block.yaml', text: value.steps ? block.text : `steps:\n${block.text}`, files }];
});

/** An id, an input and a step's own `output` are names, which need no shape to be checked. */
const NAME = /\b(inputs|run|steps|previous)\.\??$|\b(steps|previous)\.\??\w+\.\??$/;

/** Where the file reads a field: each `.name` in an expression that is no call and no part of a string. */
function fieldsIn({ text, file }) {
  const stepsOf = (step) => [
    step,
    ...[step.steps, step.onFailure, step.finally].flatMap((list) => list ?? []).flatMap(stepsOf),
  ];
  const lines = text.split('\n');
  const fields = new Map();
  for (const { references } of stepsOf(parseCapability(text, { file }).capability.body)) {
    for (const { expression, position } of references) {
      let from = lines.slice(0, position.line - 1).join('\n').length + position.column - 1;
      const code = expression.replace(/'[^']*'|"[^"]*"/g, (literal) => ' '.repeat(literal.length));
      for (const { 0: written, 1: name, index } of code.matchAll(/\.\??([A-Za-z_]\w*)\b(?!\()/g)) {
        const lead = /\w*$/.exec(code.slice(0, index))[0];
        from = text.indexOf(lead + written, from) + lead.length + written.length - name.length;
        if (!NAME.test(code.slice(0, index + written.length - name.length))) fields.set(from, name);
      }
    }
  }
  return fields;
}

const misspelled = (name) => {
  const swapped = name.replace(/(.)(.)$/, '$2$1');
  return swapped === name ? `${name}s` : swapped;
};

test('the pack, the examples and the docs have no warning, and 95% of misspelled fields are named', {
  timeout: 120_000,
}, async () => {
  const missed = [];
  let total = 0;
  for (const each of [...shipped, ...documented]) {
    const writ = createWrit({ cwd: scratch(each.files), env: cleanEnv() });
    onTestFinished(() => writ.close());
    const problemsOf = async (text) => {
      const { error, data } = await writ.validate({ text, file: each.file });
      return error ? (error.failures ?? [error]) : data.warnings;
    };
    expect.soft(await problemsOf(each.text), each.name).toEqual([]);
    for (const [at, name] of fieldsIn(each)) {
      expect(each.text.slice(at, at + name.length), each.name).toBe(name);
      const [before, wrong] = [each.text.slice(0, at), misspelled(name)];
      const line = before.split('\n').length;
      const problems = await problemsOf(before + wrong + each.text.slice(at + name.length));
      const isNamed = ({ message, position }) => message.includes(`"${wrong}"`) && position.line === line;
      if (!problems.some(isNamed)) missed.push(`${each.name}:${line} ${before.slice(-30)}${name}`);
      total++;
    }
  }
  expect(total).toBeGreaterThan(200);
  expect(missed.length / total, missed.join('\n')).toBeLessThanOrEqual(0.05);
});

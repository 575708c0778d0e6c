import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { setInJson } from '../../src/edits/json.ts';
import { replaceInYaml, setInYaml } from '../../src/edits/yaml.ts';
import { jsonFiles, values, yamlFiles } from './documents.ts';
import { readYaml } from './second-parser.ts';

const RUNS = { seed: Number(process.env.WRIT_FUZZ_SEED ?? 1), numRuns: Number(process.env.WRIT_FUZZ_RUNS ?? 600) };

function readJson(text) {
  const errors = [];
  const data = parseJsonc(text, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return data;
}

const isMap = (value) => value?.constructor === Object;
const stepsOf = (value) => (Array.isArray(value) ? [...value.keys()] : isMap(value) ? Object.keys(value) : []);
const at = (data, route) =>
  route.reduce((value, step) => (stepsOf(value).includes(step) ? value[step] : undefined), data);
const keyOf = (route) =>
  route.map((step) => (typeof step === 'number' ? { kind: 'index', index: step } : { kind: 'name', name: step }));

/** The way to each value, and to keys that could be added. */
function routesIn(value) {
  const added = isMap(value) || value === null ? [['new'], ['new', 'deep']] : [];
  return [
    ...stepsOf(value).flatMap((step) => [[step], ...routesIn(value[step]).map((rest) => [step, ...rest])]),
    ...added,
  ];
}

function changed(data, [step, ...rest], value) {
  if (step === undefined) return value;
  const member = changed(data?.[step], rest, value);
  return Array.isArray(data) ? data.with(step, member) : { ...data, [step]: member };
}

function expectSameLineBreaks(source, text) {
  if (source.includes('\n')) expect(text).not.toMatch(source.includes('\r\n') ? /(?<!\r)\n/ : /\r/);
}

test('json set gives the value, and changes no other', async () => {
  const property = fc.asyncProperty(jsonFiles, fc.nat(), values, async (source, choice, value) => {
    const before = readJson(source);
    const routes = routesIn(before);
    const route = routes[choice % routes.length];
    const assignment = { key: keyOf(route), value, create: true };
    const { text } = await setInJson(assignment, source);
    expect(readJson(text), text).toEqual(changed(before, route, value));
    expectSameLineBreaks(source, text);
    expect((await setInJson(assignment, text)).text).toBe(text);
  });
  await fc.assert(property, RUNS);
});

test('yaml set gives the value, and changes no other', async () => {
  const property = fc.asyncProperty(yamlFiles, fc.nat(), values, async (source, choice, value) => {
    // With each alias read as its own name, a value that is reached through one is no place of its own.
    const before = readYaml(source, { aliases: false });
    const routes = before.flatMap(routesIn);
    const route = routes[choice % routes.length];
    const create = before.length === 1;
    const has = (document) => create || at(document, route) !== undefined;
    const assignment = { key: keyOf(route), value, create };
    const result = await setInYaml(assignment, source).catch((error) => error);

    if (result instanceof Error) {
      // The only refusals are for an alias on the way, or for one that would be left without its anchor.
      const [, name] = /the (?:alias \*|anchor &)(\w+)/.exec(result.message) ?? [];
      expect(source, result.message).toContain(`*${name}`);
      return;
    }
    const expected = before.map((document) => (has(document) ? changed(document, route, value) : document));
    const isThere = (document) => JSON.stringify(at(document, route)) === JSON.stringify(value);
    const resolved = readYaml(source);
    // An alias or a merged key may give the value already, and another document may hold the key only through one.
    fc.pre(
      resolved.every(
        (document, index) => has(document) === has(before[index]) && isThere(document) === isThere(before[index]),
      ),
    );
    expect(readYaml(result.text, { aliases: false }), result.text).toEqual(expected);
    readYaml(result.text);
    expectSameLineBreaks(source, result.text);
    expect((await setInYaml(assignment, result.text)).text).toBe(result.text);
  });
  await fc.assert(property, RUNS);
});

test('yaml replace changes each value that is spelled so, and no other', async () => {
  const texts = values.filter((value) => typeof value === 'string');
  const from = fc.constantFrom('text', 'two words', 'folded plain', 'folded quoted', 'below', 'name', "it's");
  const property = fc.asyncProperty(yamlFiles, from, texts, async (source, from, to) => {
    const replaced = (value) =>
      value === from ? to : stepsOf(value).reduce((all, step) => changed(all, [step], replaced(value[step])), value);
    const { text } = await replaceInYaml({ from, to }, source);
    expect(readYaml(text), text).toEqual(replaced(readYaml(source)));
  });
  await fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 2 });
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { githubProvider } from '../src/index.ts';

// A line for each operation of the first release's catalogue: its name, then each parameter as NAME:TYPE.
const released = readFileSync(new URL('fixtures/released-parameters.tsv', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => line.split('\t'));

const SAMPLES = {
  repo: ['acme/web'],
  string: ['text'],
  integer: [7],
  number: [1.5],
  boolean: [true],
  bytes: ['AA=='],
  object: [{}, { any: [1] }],
  json: ['text', 1.5, true, null, { any: 1 }, ['text'], [['text']]],
};

function samplesOf(type) {
  if (type.endsWith('?')) return [null, ...samplesOf(type.slice(0, -1))];
  if (type.startsWith('=')) return type.slice(1).split('|');
  return type.endsWith('[]') ? [samplesOf(type.slice(0, -2))] : SAMPLES[type];
}

test('the catalogue accepts every kind of value that the first release accepted', async () => {
  const catalogue = await githubProvider.catalogue();
  const refused = released.flatMap(([name, ...written]) => {
    const parameters = written.map((each) => {
      const [, key, type, mark] = /^(.*?):(.*?)(!?)$/.exec(each);
      return { key, samples: samplesOf(type), required: mark === '!' || type === 'repo' };
    });
    const least = Object.fromEntries(parameters.filter((p) => p.required).map((p) => [p.key, p.samples[0]]));
    return [least, ...parameters.flatMap(({ key, samples }) => samples.map((value) => ({ ...least, [key]: value })))]
      .filter((given) => !catalogue.get(name)?.params.safeParse(given).success)
      .map((given) => `${name} ${JSON.stringify(given)}`);
  });
  expect(released.length).toBeGreaterThan(1000);
  expect(refused).toEqual([]);
});

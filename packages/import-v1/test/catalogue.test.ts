import { createWrit } from '@writ/sdk';
import { cleanEnv, scratch } from '@writ/testbed';
import { expect, onTestFinished, test } from 'vitest';
import { ROUTES } from '../../provider-github/src/generated/routes.ts';
import { importV1 } from '../src/index.ts';

const SAMPLES = [
  [/^=([^|?!]+)/, (_, choice) => choice],
  [/\[\]/, () => '[]'],
  [/^(object|#)/, () => '{}'],
  [/^boolean/, () => 'true'],
  [/^(integer|number)/, () => '7'],
];
const sampleOf = (type = '') => {
  const [pattern, sample] = SAMPLES.find(([pattern]) => pattern.test(type)) ?? [];
  return pattern ? sample(...pattern.exec(type)) : 'x';
};

/** A raw request to a route, with all that the route requires. */
function stepOf({ method, path, ids, query, body }) {
  const required = Object.entries({ ...query, ...body }).filter(([, type]) => type.endsWith('!'));
  const pairs = required.map(([name, type]) => {
    const value = sampleOf(type);
    return `${name}${/^[[{]/.test(value) ? ':=' : '='}${value}`;
  });
  const filled = path.replace(/\{\+?([^}]+)\}/g, (_, name) => sampleOf(ids?.[name]));
  return `  - ${JSON.stringify({ provider: 'github', args: ['api', method, filled, ...pairs] })}`;
}

test('a raw request to any route with named fields becomes the operation of that route', async () => {
  const writ = createWrit({ cwd: scratch(), env: cleanEnv() });
  onTestFinished(() => writ.close());
  const routes = ROUTES.filter(({ data, binary }) => !data && !binary);
  const misnamed = [];
  for (let at = 0; at < routes.length; at += 200) {
    const some = routes.slice(at, at + 200);
    const original = `\`\`\`runtime\nversion: v1\nworkflow:\n${some.map(stepOf).join('\n')}\n\`\`\`\n`;
    const { text } = await importV1(writ, { text: original, file: 'old.md' });
    const names = [...text.matchAll(/^ {4}args: (.+)$/gm)].map(([, name]) => name);
    misnamed.push(...some.flatMap(({ name }, index) => (names[index] === name ? [] : `${name}: ${names[index]}`)));
  }
  expect(routes.length).toBeGreaterThan(1200);
  expect(misnamed).toEqual([]);
});

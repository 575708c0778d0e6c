import { expect, test } from 'vitest';
import { setInYaml } from '../../src/edits/yaml.ts';
import { readYaml } from './second-parser.ts';

test.each([
  ['several lines, with no final line break', 'a: 1\nb: 2', 'l1\nl2\n'],
  ['a key after a final block', 'a: |\n  one', 'x'],
  ['an equals sign', 'a: 1\nb: 2\n', '='],
  ['text in place of a tagged number', 'a: 1\nb: !!int 42\n', 'text'],
  ['several lines before a deeper comment', 'b: 2\n    # note\na: 1\n', 'l1\nl2\n'],
])('yaml set: %s', async (_, source, value) => {
  const { text } = await setInYaml({ key: [{ kind: 'name', name: 'b' }], value, create: true }, source);
  expect(readYaml(text)).toEqual([{ ...readYaml(source)[0], b: value }]);
});

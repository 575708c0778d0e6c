import { openSource } from '../source/source.ts';
import { parseYaml } from '../yaml/parse.ts';

/** A top-level key whose value starts on its line, with the indented lines that go on with it. */
const ENTRY = /^([\w-]+):[ \t]+(\S.*(?:\n[ \t]+.*)*)/gm;

/**
 * Quotes each value of front matter that is not YAML as it stands, such as `description: Use when: tests fail`.
 * Skills are shared with coding agents that take such a value as text. Every line keeps its number.
 */
export function quoteLooseValues(yaml: string): string {
  if (isYaml(yaml)) return yaml;
  return yaml.replace(ENTRY, (entry, key: string, value: string) => {
    if (isYaml(entry)) return entry;
    const lines = value.split('\n').map((line) => line.trim());
    return `${key}: ${JSON.stringify(lines.join(' '))}${'\n'.repeat(lines.length - 1)}`;
  });
}

function isYaml(text: string): boolean {
  const source = openSource(text, '');
  parseYaml(source, { start: 0, end: text.length });
  return source.problems().length === 0;
}

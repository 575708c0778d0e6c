import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { decode } from '@writ/doctrine';
import { WritError } from '@writ/kernel';
import { isNode, isSeq, parseDocument, stringify } from 'yaml';
import type { TestCase } from './schema.ts';

const STYLE = { lineWidth: 0, flowCollectionPadding: false, aliasDuplicateObjects: false };

/** Whether there is a file to add to. An empty one is as good as none. */
export const hasContent = (path: string): boolean => Boolean(statSync(path, { throwIfNoEntry: false })?.size);

/** Adds a case to a test file, or starts one. */
export function appendCase(path: string, capability: string | undefined, test: TestCase): void {
  if (!hasContent(path)) {
    writeFileSync(path, stringify({ capability, cases: [test] }, STYLE));
    return;
  }
  const bytes = readFileSync(path);
  const text = withCase(decode(bytes, path), test);
  if (text === undefined) throw new WritError('invalid', `${path} has no list of cases to add to`);
  writeFileSync(path, bytes.includes('\r') ? text.replaceAll('\n', '\r\n') : text);
}

/** The text is spliced, since printing the file anew would respell what is there: `007` would become `7`. */
function withCase(text: string, test: TestCase): string | undefined {
  const cases = parseDocument(text).get('cases');
  const last = isSeq(cases) && cases.items.at(-1);
  if (!isSeq(cases) || !cases.range || !isNode(last) || !last.range) return undefined;
  if (cases.flow) return `${text.slice(0, last.range[1])}, ${JSON.stringify(test)}${text.slice(last.range[1])}`;
  const [start, end] = cases.range;
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1);
  const lineEnd = `${text}\n`.indexOf('\n', end - 1);
  const lines = stringify([test], STYLE).replace(/(^|\n)(?=[^\n])/g, `$1${indent}`);
  return `${text.slice(0, lineEnd)}\n${lines}${text.slice(lineEnd + 1)}`;
}

import type { PackPin } from '@writ/doctrine';
import { WritError } from '@writ/kernel';
import { isMap, isScalar, isSeq, parseDocument } from 'yaml';

/* These change only the text that they must, so that a charter keeps its comments and layout. */

const splice = (text: string, from: number, to: number, part: string) => text.slice(0, from) + part + text.slice(to);

export function withPin(text: string, pin: PackPin): string {
  const fields = Object.entries(pin).flatMap(([key, value]) => (value ? `${key}: ${JSON.stringify(value)}` : []));
  const entry = `{${fields.join(', ')}}`;
  const { contents } = parseDocument(text);
  const packs = isMap(contents) ? contents.get('packs', true) : undefined;
  const list = isSeq(packs) ? packs : undefined;
  const flow = list ?? (isMap(contents) && !packs ? contents : undefined);
  if (flow?.flow && flow.range) {
    const before = text.slice(0, flow.range[1] - 1).trimEnd();
    const comma = flow.items.length > 0 && !before.endsWith(',') ? ', ' : '';
    return splice(text, before.length, before.length, comma + (list ? entry : `packs: [${entry}]`));
  }
  if (packs && !list)
    throw new WritError('invalid', '"packs" is not written as a list', { hint: 'Remove that key, and try again.' });
  const [start, end] = list?.range ?? [text.length, text.length];
  const head = text.slice(0, end);
  const line = list ? `${' '.repeat(start - text.lastIndexOf('\n', start) - 1)}- ${entry}` : `packs:\n  - ${entry}`;
  return splice(text, end, end, `${head === '' || head.endsWith('\n') ? '' : '\n'}${line}\n`);
}

/** The pins that a charter lists, each with the place of its commit in the text. */
export function pinsIn(text: string): (PackPin & { readonly at: readonly [number, number] })[] {
  const packs = parseDocument(text).get('packs', true);
  return (isSeq(packs) ? packs.items : []).flatMap((item) => {
    const commit = isMap(item) ? item.get('commit', true) : undefined;
    if (!isMap(item) || !isScalar(commit) || !commit.range) return [];
    return { ...item.toJSON(), at: [commit.range[0], commit.range[1]] };
  });
}

export function withCommits(text: string, moves: readonly { at: readonly [number, number]; to: string }[]): string {
  return moves.toReversed().reduce((rest, { at, to }) => splice(rest, ...at, JSON.stringify(to)), text);
}

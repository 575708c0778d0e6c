import type { BraceExpansionPart } from 'unbash';

/** A longer range is read as one unknown number. */
const LONGEST_RANGE = 100;

/** The texts that `{a,b}` or `{1..3}` stands for. Undefined if the braces are only text. */
export function alternativesOf({ text, parts }: BraceExpansionPart): string[] | undefined {
  const found = [''];
  let depth = 0;
  for (const part of parts ?? [{ type: 'Literal', text: text.slice(1, -1) }]) {
    for (const token of part.type === 'Literal' ? (part.text.match(/\\.|[{},]|[^\\{},]+/gs) ?? []) : [part.text]) {
      depth += Number(token === '{') - Number(token === '}');
      if (token === ',' && depth === 0) found.push('');
      else found[found.length - 1] += token;
    }
  }
  return found.length > 1 ? found : range(text);
}

function range(text: string): string[] | undefined {
  const [, from, to, by = '1'] = /^\{(-?\d+|[a-zA-Z])\.\.(-?\d+|[a-zA-Z])(?:\.\.-?(\d+))?\}$/.exec(text) ?? [];
  if (from === undefined || to === undefined || /\d/.test(from) !== /\d/.test(to)) return undefined;
  const isNumeric = /\d/.test(from);
  const [first = 0, last = 0] = [from, to].map((end) => (isNumeric ? Number(end) : end.charCodeAt(0)));
  const step = (Number(by) || 1) * (last < first ? -1 : 1);
  const length = Math.floor((last - first) / step) + 1;
  if (!(length <= LONGEST_RANGE)) return ['$((0))'];
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length }, (_, at) => first + at * step).map((each) =>
    isNumeric ? String(each).padStart(width, '0') : String.fromCharCode(each).replace(/\W/, '\\$&'),
  );
}

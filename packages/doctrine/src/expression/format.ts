import { toText } from './conversions.ts';
import { spend, spendOnText } from './cost.ts';
import { describe, fault, type List, load } from './values.ts';

/** Undefined for a value that the verb does not take. */
type Verb = (value: unknown, precision: number) => string | undefined;

const inBase = (base: number) => (value: unknown) => (typeof value === 'bigint' ? value.toString(base) : undefined);
const isNumber = (value: unknown) => typeof value === 'bigint' || typeof value === 'number';
const hex = (value: unknown) => (typeof value === 'string' ? Buffer.from(value).toString('hex') : inBase(16)(value));

const VERBS: Readonly<Record<string, Verb>> = {
  s: toText,
  d: inBase(10),
  b: inBase(2),
  o: inBase(8),
  x: hex,
  X: (value) => hex(value)?.toUpperCase(),
  f: (value, digits) => (isNumber(value) ? Number(value).toFixed(digits) : undefined),
  e: (value, digits) =>
    isNumber(value)
      ? Number(value)
          .toExponential(digits)
          .replace(/\b(\d)$/, '0$1')
      : undefined,
};

/** CEL's `format`, which unlike `printf` refuses a value of the wrong type. */
export function format(text: string, values: List): string {
  let used = 0;
  const result = text.replace(/%(?:\.(\d\d?))?(.?)/gsu, (clause, precision: string | undefined, letter: string) => {
    spend(1);
    if (clause === '%%') return '%';
    const verb = VERBS[letter];
    if (!verb || (precision && !'fe'.includes(letter))) {
      throw fault(`format has no "${clause}": it has %s, %d, %f, %.2f, %e, %b, %o, %x, %X and %%`);
    }
    if (used === values.length) throw fault(`format has no value left for ${clause}`);
    const value = load(values[used++]);
    const spelled = verb(value, Number(precision ?? 6));
    if (spelled === undefined) throw fault(`${clause} does not take ${describe(value)}`);
    spendOnText(spelled.length);
    return spelled;
  });
  if (used < values.length) throw fault(`format has a place for ${used} of its ${values.length} values`);
  return result;
}

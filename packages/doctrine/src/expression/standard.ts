import { EvaluationError } from '@marcbachmann/cel-js';
import { Duration } from '@marcbachmann/cel-js/evaluator';
import { memoize } from '../memoize.ts';
import { lowerFirst } from '../wording.ts';
import { convert } from './conversions.ts';
import { spendOnText } from './cost.ts';
import { cel, type Node } from './syntax.ts';
import { fault, type Kind, kindOf, Version } from './values.ts';
import { compareVersions } from './versions.ts';

/** Applies one of CEL's own operators or functions to operands that are already evaluated. */
export function applyStandard(node: Node, operands: readonly unknown[]): unknown {
  if (/^[<>]/.test(node.op) && operands.some((operand) => operand instanceof Version)) {
    return applyStandard(node, [compareVersions(operands[0], operands[1]), 0]);
  }
  const names: Record<string, unknown> = {};
  const mixed = isMixedArithmetic(node, operands.map(kindOf));
  operands.forEach((operand, index) => {
    if (typeof operand === 'string') spendOnText(operand.length);
    if (operand instanceof Uint8Array) spendOnText(operand.length);
    names[`_${index}`] = mixed ? Number(operand) : operand;
  });
  if (node.op === 'call' && operands.length === 1) {
    const converted = convert(node.args[0], operands[0]);
    if (converted !== undefined) return converted;
    if (node.args[0] === 'timestamp' && typeof names._0 === 'string') names._0 = checkedTime(names._0);
  }
  try {
    return withinRange(program(spell(node, Object.keys(names)))(names));
  } catch (error) {
    const reason = error instanceof EvaluationError ? error.summary : (error as Error).message.split('\n')[0];
    throw fault(lowerFirst(reason ?? '').replace(/dyn<(\w+)>/g, '$1'));
  }
}

/** What one of CEL's own operators or functions gives for these operands, or undefined if it does not take them. */
export function standardKind(node: Node, operands: readonly Kind[]): Kind | undefined {
  const kinds = isMixedArithmetic(node, operands) ? operands.map(() => 'double' as const) : operands;
  const type = typeOf(
    spell(
      node,
      kinds.map((kind) => SAMPLES[kind]),
    ),
  );
  if (type === '') return undefined;
  // With an operand that is not known yet, cel-js answers for whichever overload it meets first.
  if (operands.includes('dyn') && node.op !== 'call' && node.op !== 'rcall' && type !== 'bool') return 'dyn';
  return Object.hasOwn(SAMPLES, type) ? (type as Kind) : 'dyn';
}

export function standardFunctions(): readonly string[] {
  return cel()
    .getDefinitions()
    .functions.map(({ name }) => name);
}

const SAMPLES: Readonly<Record<Kind, string>> = {
  null: 'null',
  bool: 'true',
  int: '1',
  double: '1.5',
  string: '"a"',
  list: '[x]',
  map: '{x: x}',
  optional: 'x.?y',
  dyn: 'x',
};

const program = memoize((text) => cel().parse(text));
const typeOf = memoize((text) => cel().check(text).type ?? '');

function checkedTime(text: string): string {
  const [, year, month, day] = (/^(\d{4})-(\d\d)-(\d\d)/.exec(text) ?? []).map(Number);
  // JavaScript would take 30 February for a day in March.
  if (year && month && day && new Date(Date.UTC(year, month - 1, day)).getUTCDate() !== day) {
    throw fault(`there is no day ${text.slice(0, 10)}`);
  }
  // A timestamp holds milliseconds, and cel-js refuses nanoseconds beside an offset as too long.
  return text.replace(/(\.\d{3})\d+/, '$1');
}

/** CEL counts a duration in 64 bits of nanoseconds. */
const LONGEST_SECONDS = 2 ** 63 / 1e9;

function withinRange(value: unknown): unknown {
  if (value instanceof Date && !(value.getUTCFullYear() >= 1 && value.getUTCFullYear() <= 9999)) {
    throw fault('a timestamp must lie in the years 1 to 9999');
  }
  if (value instanceof Duration && Math.abs(Number(value.seconds)) > LONGEST_SECONDS) {
    throw fault('a duration must be under 292 years');
  }
  return value;
}

function isMixedArithmetic(node: Node, kinds: readonly Kind[]): boolean {
  return node.op !== 'call' && node.op !== 'rcall' && kinds.includes('int') && kinds.includes('double');
}

/** The node alone, with these texts for its operands. */
function spell(node: Node, operands: readonly string[]): string {
  if (node.op === 'call') return `${node.args[0]}(${operands.join()})`;
  if (node.op === 'rcall') return `(${operands[0]}).${node.args[0]}(${operands.slice(1).join()})`;
  return operands.length === 1 ? node.op.charAt(0) + operands[0] : operands.join(` ${node.op} `);
}

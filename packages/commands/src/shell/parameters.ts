import { forEachChild, type ParameterExpansionPart, type SyntaxNode, type Word as WordNode } from 'unbash';
import { isKnown, unknown, type Word } from '../word.ts';
import { cannotRead, type Place } from './place.ts';
import { anyValue, directoryOf, lookUp, type Value } from './scope.ts';

const NUMBERS = /^([#?$!]|RANDOM|SECONDS|LINENO|BASHPID|PPID|E?UID)$/;

export function aNumber(source: string): Word {
  return unknown(source, { plain: true });
}

/** The value of `$name`, or of `${name[index]}`. */
export function variable({ scope }: Place, name: string, index = '0'): Value {
  if (NUMBERS.test(name)) return [aNumber(`$${name}`)];
  if (name === 'PWD' && !scope.exported.has(name)) return [directoryOf(scope)];
  if (name === '@' || name === '*') return lookUp(scope, '@');
  const isArgument = /^[1-9]\d*$/.test(name);
  const items = lookUp(scope, isArgument ? '@' : name);
  if (index === '@' || index === '*') return items;
  const at = isArgument ? Number(name) - 1 : /^\d+$/.test(index) ? Number(index) : undefined;
  if (at === 0 && items.length === 1 && !isArgument) return items;
  const isCertain = at !== undefined && items.slice(0, at + 1).every((item) => isKnown(item) || !item.splits);
  return isCertain ? items.slice(at, at + 1) : anyValue(name);
}

/** The value of `${…}`, or the operand that takes its place. `expand` is called for each word inside that it does not return. */
export async function parameter(
  part: ParameterExpansionPart,
  place: Place,
  expand: (word: WordNode) => Promise<Word>,
): Promise<Value | WordNode> {
  const { parameter: name, operation, prefix, text } = part;
  const index = part.index && (await expand(part.index));
  const value = variable(place, name, index === undefined || isKnown(index) ? index : '?');
  const open = [unknown(text, { splits: true })];
  if (!operation) return prefix === '#' ? [aNumber(text)] : prefix ? open : value;

  if (operation.type === 'Default' && !prefix && value.every(isKnown)) {
    const isSet = operation.operator.startsWith(':') ? value.join('') !== '' : value.length > 0;
    if (operation.operator.endsWith('+')) return isSet ? operation.operand : [];
    if (isSet) return value;
    if (operation.operator.endsWith('-')) return operation.operand;
  }
  const operands: Word[] = [];
  const inner: SyntaxNode[] = [];
  forEachChild(operation, (child) => void inner.push(child));
  for (const each of inner) if (each.type === 'Word') operands.push(await expand(each));
  if (operation.type === 'Default' && operation.operator.endsWith('=')) place.scope.variables.set(name, open);
  if (operation.type === 'Default' && operation.operator.endsWith('?') && !prefix) return value;
  if (operation.type === 'Transform' && operands[0] === 'P') {
    cannotRead(place, { kind: 'unknown', why: `${text} can run what the variable holds` });
  }
  const [only] = value;
  if (operation.type !== 'Remove' || prefix || value.length !== 1 || only === undefined) return open;
  if (isKnown(only)) return [removed(only, operation.operator, operation.operand.text) ?? unknown(text)];
  return only.plain && operation.operator.startsWith('%') ? [unknown(text, { plain: true })] : open;
}

/** `${x%.ts}`, `${x##*\/}` and the like: fixed text, with at most one star on the outer side. */
function removed(value: string, operator: string, pattern: string): string | undefined {
  const atEnd = operator.startsWith('%');
  const [, fixed] = (atEnd ? /^([\w./:=-]+)\*?$/ : /^\*?([\w./:=-]+)$/).exec(pattern) ?? [];
  if (fixed === undefined) return undefined;
  if (fixed === pattern) {
    if (atEnd) return value.endsWith(fixed) ? value.slice(0, -fixed.length) : value;
    return value.startsWith(fixed) ? value.slice(fixed.length) : value;
  }
  const at = (operator.length === 1) === atEnd ? value.lastIndexOf(fixed) : value.indexOf(fixed);
  if (at < 0) return value;
  return atEnd ? value.slice(0, at) : value.slice(at + fixed.length);
}

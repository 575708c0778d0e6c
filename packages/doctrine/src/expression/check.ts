import { didYouMean, WritError } from '@writ/kernel';
import { FUNCTIONS, findOverload } from './functions.ts';
import { compilePattern } from './pattern.ts';
import { fixedPath, type NamePath } from './reads.ts';
import { standardFunctions, standardKind } from './standard.ts';
import { asMacro, type Macro, type Node, type NodeOf, operandsOf, sourceOf } from './syntax.ts';
import { KIND_WORDS, type Kind, kindOf } from './values.ts';

/** What is known of a name before a run. */
export interface Known {
  readonly kind: Kind;
  /** The only values that it can have. */
  readonly values?: readonly unknown[] | undefined;
}

type Names = (path: NamePath) => Known | undefined;

/** What an expression gives, as far as can be told. Throws `expression` for one that can never work. */
export function checkTypes(node: Node, names: Names): Kind {
  const macro = asMacro(node);
  if (macro) return checkMacro(macro, names);
  const kinds = operandsOf(node).map((operand) => checkTypes(operand, names));
  const [first = 'dyn', second = 'dyn'] = kinds;
  switch (node.op) {
    case 'value':
      return kindOf(node.args);
    case 'list':
    case 'map':
      return node.op;
    case '.?':
    case '[?]':
      return 'optional';
    case '.':
    case '[]':
      if (first === 'optional') return first;
      requireKind(node.args[0], first, node.op === '.' ? ['map'] : ['map', 'list']);
      return knownOf(node, names)?.kind ?? 'dyn';
    case 'id':
      return knownOf(node, names)?.kind ?? 'dyn';
    case '?:':
      requireKind(node.args[0], first, ['bool']);
      return second === kinds[2] ? second : 'dyn';
    case '!_':
    case '&&':
    case '||':
      for (const [at, operand] of operandsOf(node).entries()) requireKind(operand, kinds[at] ?? 'dyn', ['bool']);
      return 'bool';
    case '==':
    case '!=':
      return checkEquality(node, first, second, names);
    case 'in':
      requireKind(node.args[1], second, ['list', 'map']);
      return 'bool';
    case 'call':
    case 'rcall':
      return checkCall(node, kinds);
    default:
      return standardKind(node, kinds) ?? mismatch(node, node.op.replace('_', ''), kinds);
  }
}

export function requireKind(node: Node, kind: Kind, wanted: readonly Kind[]): void {
  if (kind === 'dyn' || wanted.includes(kind)) return;
  const words = wanted.map((each) => (each === 'bool' ? 'true or false' : KIND_WORDS[each])).join(' or ');
  fail(`${sourceOf(node)} is ${KIND_WORDS[kind]}, where ${words} is needed`, HINTS[kind]);
}

const HINTS: Partial<Record<Kind, string>> = {
  optional: 'End it with .orValue(…) or .hasValue().',
  list: 'For its length, write size(list).',
};

function fail(message: string, hint?: string): never {
  throw new WritError('expression', message, hint ? { hint } : {});
}

function mismatch(node: Node, name: string, kinds: readonly Kind[]): never {
  const hint = kinds.includes('optional') ? HINTS.optional : 'Convert a value with string(), int() or double().';
  fail(
    `"${name}" does not take ${kinds.map((kind) => KIND_WORDS[kind]).join(' and ') || 'nothing'}, in ${sourceOf(node)}`,
    hint,
  );
}

function knownOf(node: Node, names: Names): Known | undefined {
  const path = fixedPath(node);
  return path && names(path);
}

function checkEquality(node: NodeOf<'==' | '!='>, left: Kind, right: Kind, names: Names): Kind {
  const families = [left, right].map((kind) => (kind === 'int' ? 'double' : kind));
  if (families[0] !== families[1] && !families.some((kind) => ['dyn', 'null', 'optional'].includes(kind))) {
    fail(`${sourceOf(node)} compares ${KIND_WORDS[left]} with ${KIND_WORDS[right]}, which are never equal`);
  }
  const [subject, literal] = node.args;
  const values = knownOf(subject, names)?.values?.map(String);
  if (values && literal.op === 'value' && typeof literal.args === 'string' && !values.includes(literal.args)) {
    const hint = didYouMean(literal.args, values) ?? `It is one of ${values.join(', ')}.`;
    fail(`${sourceOf(subject)} is never "${literal.args}"`, hint);
  }
  return 'bool';
}

function checkCall(node: NodeOf<'call' | 'rcall'>, kinds: readonly Kind[]): Kind {
  const [name] = node.args;
  const [first, second] = operandsOf(node);
  if (name === 'has') return first?.op === '.' ? 'bool' : fail('has() takes a field, as in has(a.b)');
  if ((name === 'orValue' || name === 'or') && kinds.length === 2) return 'dyn';
  if (name === 'matches' && second?.op === 'value' && typeof second.args === 'string') compilePattern(second.args);
  const own = findOverload(name, kinds, true)?.gives;
  const kind = own ?? (name === 'size' || !FUNCTIONS.has(name) ? standardKind(node, kinds) : undefined);
  if (kind) return kind;
  const known = [...FUNCTIONS.keys(), ...standardFunctions(), 'sortBy'];
  if (known.includes(name)) mismatch(node, name, kinds);
  return fail(`unknown function "${name}"`, didYouMean(OTHER_NAMES.get(name) ?? name, known));
}

const OTHER_NAMES = new Map(
  Object.entries({
    len: 'size',
    length: 'size',
    includes: 'contains',
    toLowerCase: 'lowerAscii',
    toUpperCase: 'upperAscii',
    str: 'string',
  }),
);

function checkMacro({ name, subject, variable, condition, body }: Macro, outer: Names): Kind {
  const names: Names = (path) => (path[0] === variable ? undefined : outer(path));
  const [over, kind] = [checkTypes(subject, outer), checkTypes(body, names)];
  if (name === 'bind') return kind;
  requireKind(subject, over, ['list', 'map']);
  if (condition) requireKind(condition, checkTypes(condition, names), ['bool']);
  if (name === 'map' || name === 'sortBy') return 'list';
  requireKind(body, kind, ['bool']);
  return name === 'filter' ? 'list' : 'bool';
}

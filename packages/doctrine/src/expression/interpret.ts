import { Optional } from '@marcbachmann/cel-js';
import { didYouMean, type Json, type JsonObject, quoteValue, WritError } from '@writ/kernel';
import { shorten } from '../wording.ts';
import { equals, order } from './compare.ts';
import { isSpent, spend, spendOnText, startMeter } from './cost.ts';
import { FUNCTIONS, findOverload } from './functions.ts';
import { applyStandard } from './standard.ts';
import { asMacro, cel, type Macro, type Node, type NodeOf, operandsOf, sourceOf, TYPE_NAMES } from './syntax.ts';
import { describe, fault, isMap, kindOf, type List, load, make, store, toJson, Version } from './values.ts';

/**
 * Evaluates a tree over plain JSON. Writ walks it itself, because cel-js's evaluator has no bound on its work,
 * matches patterns by backtracking, and needs every number in the data converted first.
 */
export function interpret(tree: Node, names: JsonObject): Json {
  startMeter();
  try {
    return toJson(run(tree, { names }));
  } catch (error) {
    if (error instanceof RangeError) throw fault(`a value is too large or too deep, in ${shorten(tree.input)}`);
    if (!(error instanceof WritError) || error.code !== 'expression') throw error;
    throw WritError.from({ ...error.data, message: `${error.message}, in ${shorten(tree.input)}` });
  }
}

interface Scope {
  readonly names: JsonObject;
  readonly local?: { readonly name: string; readonly value: unknown; readonly outer: Scope };
}

function run(node: Node, scope: Scope): unknown {
  spend(1);
  switch (node.op) {
    case 'value':
      return node.args instanceof Uint8Array ? bytesOf(node) : node.args;
    case 'id':
      return lookUp(node.args, scope);
    case '.':
    case '.?':
      return select(node, run(node.args[0], scope), node.args[1]);
    case '[]':
    case '[?]':
      return select(node, run(node.args[0], scope), run(node.args[1], scope));
    case 'list':
      return make(node.args.map((item) => store(run(item, scope))));
    case 'map':
      return make(
        Object.fromEntries(node.args.map(([key, value]) => [toKey(run(key, scope)), store(run(value, scope))])),
      );
    case '?:':
      return run(node.args[holds(node.args[0], scope) ? 1 : 2], scope);
    case '!_':
      return !holds(node.args, scope);
    case '&&':
    case '||':
      return decide(node.op === '||', node.args, (side) => holds(side, scope));
    case '==':
    case '!=':
      return equals(run(node.args[0], scope), run(node.args[1], scope)) === (node.op === '==');
    case 'in':
      return contains(run(node.args[1], scope), run(node.args[0], scope));
    case 'call':
    case 'rcall':
      return call(node, scope);
    default: {
      const operands = operandsOf(node).map((operand) => run(operand, scope));
      const [left, right] = operands;
      if (node.op !== '+' || !Array.isArray(left) || !Array.isArray(right)) return applyStandard(node, operands);
      spend(left.length + right.length);
      return make(left.concat(right));
    }
  }
}

/** cel-js keeps only the low byte of a character in `b'é'`, where CEL has its UTF-8. */
function bytesOf(node: NodeOf<'value'>): unknown {
  const escaped = (text: string) => Buffer.from(text).toString('hex').replace(/../g, '\\x$&');
  const written = node.input.slice(node.start, node.end);
  return /\P{ASCII}/u.test(written) ? cel().parse(written.replace(/\P{ASCII}+/gu, escaped)).ast.args : node.args;
}

function lookUp(name: string, scope: Scope): unknown {
  for (let { local } = scope; local; local = local.outer.local) if (local.name === name) return local.value;
  const value = member(scope.names, name);
  if (value !== undefined) return value;
  if (TYPE_NAMES.has(name)) return cel().evaluate(name);
  throw new WritError('missing_key', `${name} has no value here`);
}

function member(container: unknown, key: unknown): unknown {
  if (container instanceof Version) return member(container.fields, key);
  if (Array.isArray(container)) return typeof key === 'bigint' ? load(container[Number(key)]) : undefined;
  if (!isMap(container)) return undefined;
  const name = toKey(key);
  return Object.hasOwn(container, name) ? load(container[name]) : undefined;
}

function toKey(key: unknown): string {
  if (typeof key === 'object') throw fault(`${describe(key)} cannot be a key`);
  return String(key);
}

function select(node: NodeOf<'.' | '.?' | '[]' | '[?]'>, from: unknown, key: unknown): unknown {
  if (from instanceof Optional || node.op === '.?' || node.op === '[?]') {
    const found = member(from instanceof Optional ? from.orValue(null) : from, key);
    // Platforms write null for what is absent, so `orValue` covers both.
    return found === undefined || found === null ? Optional.none() : Optional.of(found);
  }
  const found = member(from, key);
  if (found !== undefined) return found;
  const [subject, name] = [sourceOf(node.args[0]), String(key)];
  if (Array.isArray(from) && typeof key === 'bigint') {
    throw new WritError('missing_key', `${subject} has no item ${key}: its size is ${from.length}`);
  }
  if (from !== null && !isMap(from))
    throw fault(`${subject} is ${describe(from)}, so it has no key ${quoteValue(name)}`);
  const keys = Object.keys(from ?? {});
  spend(keys.length + MISS_COST);
  throw new WritError('missing_key', `${subject} ${from ? 'has' : 'is null, so it has'} no key ${quoteValue(name)}`, {
    hint: didYouMean(name, keys) ?? `If it may be missing, write ${subject}${optionally(node)}.orValue(…).`,
  });
}

/** `||` and `exists` go on after an error, and making one takes as long as this many operations. */
const MISS_COST = 20;

function holds(node: Node, scope: Scope): boolean {
  const value = run(node, scope);
  if (typeof value !== 'boolean') throw fault(`${sourceOf(node)} is ${describe(value)}, not true or false`);
  return value;
}

/** CEL's logic does not depend on order: one deciding operand outweighs an error in any other. */
function decide<T>(deciding: boolean, operands: readonly T[], test: (operand: T) => boolean): boolean {
  let failure: unknown;
  for (const operand of operands) {
    try {
      if (test(operand) === deciding) return deciding;
    } catch (error) {
      if (isSpent()) throw error;
      spend(MISS_COST);
      failure ??= error;
    }
  }
  if (failure) throw failure;
  return !deciding;
}

function contains(container: unknown, item: unknown): boolean {
  if (Array.isArray(container)) return container.some((each) => equals(load(each), item));
  if (isMap(container)) return member(container, item) !== undefined;
  throw fault(`"in" needs a list or a map, not ${describe(container)}`);
}

function call(node: NodeOf<'call' | 'rcall'>, scope: Scope): unknown {
  const macro = asMacro(node);
  if (macro) return expand(macro, scope);
  const [name] = node.args;
  const nodes = operandsOf(node);
  const [first, second] = nodes;
  if (name === 'has' && first?.op === '.') {
    const from = run(first.args[0], scope);
    return member(from instanceof Optional ? from.orValue(null) : from, first.args[1]) !== undefined;
  }
  if ((name === 'orValue' || name === 'or') && first && second) {
    const maybe = run(first, scope);
    if (!(maybe instanceof Optional)) return maybe ?? run(second, scope);
    if (!maybe.hasValue()) return run(second, scope);
    return name === 'or' ? maybe : maybe.value();
  }
  const operands = nodes.map((operand) => run(operand, scope));
  const overload = findOverload(name, operands.map(kindOf));
  if (!overload) {
    if (name === 'type' && (isMap(operands[0]) || Array.isArray(operands[0])))
      return cel().evaluate(kindOf(operands[0]));
    if (name === 'size' || !FUNCTIONS.has(name)) return applyStandard(node, operands);
    throw fault(`${name} does not take ${operands.map(describe).join(' and ')}`);
  }
  for (const operand of operands) if (typeof operand === 'string') spendOnText(operand.length);
  return overload.call(...(operands as never[]));
}

function expand({ name, subject, variable, condition, body }: Macro, outer: Scope): unknown {
  const value = run(subject, outer);
  const scopeOf = (item: unknown): Scope => ({
    names: outer.names,
    local: { name: variable, value: load(item), outer },
  });
  if (name === 'bind') return run(body, scopeOf(store(value)));
  if (!Array.isArray(value) && !isMap(value)) {
    throw fault(`${name} needs a list or a map, and ${sourceOf(subject)} is ${describe(value)}`);
  }
  const items: List = Array.isArray(value) ? value : Object.keys(value);
  if (items !== value) spend(items.length);
  const passes = (item: unknown) => holds(condition ?? body, scopeOf(item));
  switch (name) {
    case 'all':
    case 'exists':
      return decide(name === 'exists', items, passes);
    case 'exists_one':
      return items.filter(passes).length === 1;
    case 'filter':
      return make(items.filter(passes));
    case 'sortBy': {
      const keyed = items.map((item) => ({ item, key: run(body, scopeOf(item)) }));
      return make(keyed.sort((a, b) => order(a.key, b.key)).map(({ item }) => item));
    }
    default:
      return make((condition ? items.filter(passes) : items).map((item) => store(run(body, scopeOf(item)))));
  }
}

/** The same selection in the form that allows for a missing key. */
function optionally({ args: [, key] }: NodeOf<'.' | '.?' | '[]' | '[?]'>): string {
  return typeof key === 'string' ? `.?${key}` : `[?${sourceOf(key)}]`;
}

import { type ASTNode, Environment, ParseError } from '@marcbachmann/cel-js';
import { WritError } from '@writ/kernel';
import { LIMITS } from '../limits.ts';
import { memoize } from '../memoize.ts';
import { lowerFirst, shorten } from '../wording.ts';

export type Node = ASTNode;
export type NodeOf<Op extends Node['op']> = Extract<Node, { op: Op }>;

let environment: Environment | undefined;

/** cel-js supplies the grammar, and the standard functions and operators on single values. */
export function cel(): Environment {
  environment ??= new Environment({
    unlistedVariablesAreDyn: true,
    enableOptionalTypes: true,
    limits: { maxAstNodes: LIMITS.expressionNodes, maxDepth: LIMITS.expressionDepth },
  });
  return environment;
}

/** The tree of a bare expression. Throws `expression` if it is not CEL. */
export const parseExpression = memoize((text): Node => {
  if (text.trim() === '') throw new WritError('expression', 'the expression is empty');
  if (text.length > LIMITS.expressionLength) throw tooLarge();
  try {
    return cel().parse(text).ast;
  } catch (cause) {
    if (cause instanceof RangeError) throw tooLarge();
    if (!(cause instanceof ParseError)) throw cause;
    if (cause.code === 'limit_exceeded') throw tooLarge();
    const reason = /\bEOF$/.test(cause.summary) ? 'it ends too early' : lowerFirst(cause.summary);
    const hint = SLIPS.find(([slip]) => slip.test(text))?.[1];
    throw new WritError('expression', `cannot read the expression ${shorten(text)}: ${reason}`, hint ? { hint } : {});
  }
});

/** Habits from other languages. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/[‘’“”]/, 'It holds curly quotes. Use straight ones.'],
  [/\$\{\{/, 'Write the expression bare. ${{ … }} is GitHub syntax, which Writ leaves as text.'],
  [/\$\{/, 'Inside an expression, write a name bare: inputs.name, not ${inputs.name}.'],
  [/[=!]==/, 'Compare with == or !=.'],
  [/\?\.|\?\?/, "For a value that may be missing, write a.?b.orValue('default')."],
  [/=>/, 'Write list.map(x, x.name) or list.filter(x, x.open).'],
  [/\b(and|or|not)\s/, 'Write && for and, || for or, and ! for not.'],
  [/^\w+(:[-=?+]|[#%/])/, 'To pass ${…} on as text, write $${…}.'],
  [/[^=!<>]=[^=]/, 'Compare with ==.'],
];

function tooLarge(): WritError {
  const { expressionLength: length, expressionNodes: nodes, expressionDepth: depth } = LIMITS;
  const message = `the expression is too large: the limits are ${length} characters, ${nodes} terms and ${depth} levels`;
  return new WritError('expression', message, { hint: 'Compute its parts in a `set` step.' });
}

const ITERATING = new Set(['map', 'filter', 'all', 'exists', 'exists_one', 'sortBy']);

/** A call that binds a variable, such as `list.map(x, body)` or `cel.bind(x, value, body)`. */
export interface Macro {
  readonly name: string;
  readonly subject: Node;
  readonly variable: string;
  /** Only `map` has one, in its three-argument form. */
  readonly condition?: Node;
  readonly body: Node;
}

export function asMacro(node: Node): Macro | undefined {
  if (node.op !== 'rcall') return undefined;
  const [name, subject, [first, second, third, extra]] = node.args;
  if (first?.op !== 'id' || !second || extra) return undefined;
  const variable = first.args;
  if (!third) return ITERATING.has(name) ? { name, subject, variable, body: second } : undefined;
  if (name === 'map') return { name, subject, variable, condition: second, body: third };
  const isBind = name === 'bind' && subject.op === 'id' && subject.args === 'cel';
  return isBind ? { name, subject: second, variable, body: third } : undefined;
}

/** The nodes right below one, a method's receiver first. */
export function operandsOf(node: Node): readonly Node[] {
  switch (node.op) {
    case 'value':
    case 'id':
      return [];
    case '.':
    case '.?':
      return [node.args[0]];
    case '!_':
    case '-_':
      return [node.args];
    case 'call':
      return node.args[1];
    case 'rcall':
      return [node.args[1], ...node.args[2]];
    case 'map':
      return node.args.flat();
    default:
      return node.args;
  }
}

/** Names that CEL itself defines, for `type(x) == string`. */
export const TYPE_NAMES = new Set(['bool', 'bytes', 'double', 'int', 'list', 'map', 'null_type', 'string', 'uint']);

export const sourceOf = (node: Node) => shorten(node.input.slice(node.start, node.end));

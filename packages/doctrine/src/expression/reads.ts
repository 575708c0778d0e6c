import { asMacro, type Node, operandsOf, TYPE_NAMES } from './syntax.ts';

export type NamePath = readonly string[];

/** The free names that a tree reads, each once, as far as they are fixed and at most three deep. */
export function readsOf(tree: Node): readonly NamePath[] {
  const found: NamePath[] = [];
  const visit = (node: Node, bound: readonly string[]): void => {
    const path = fixedPath(node);
    const macro = asMacro(node);
    if (path) {
      if (!bound.includes(path[0]) && !(path.length === 1 && TYPE_NAMES.has(path[0]))) found.push(path.slice(0, 3));
    } else if (macro) {
      visit(macro.subject, bound);
      if (macro.condition) visit(macro.condition, [...bound, macro.variable]);
      visit(macro.body, [...bound, macro.variable]);
    } else {
      for (const operand of operandsOf(node)) visit(operand, bound);
    }
  };
  visit(tree, []);
  return uniquePaths(found);
}

export function uniquePaths(paths: readonly NamePath[]): readonly NamePath[] {
  return paths.length < 2 ? paths : [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
}

/** `a.b['c']` as `['a', 'b', 'c']`, if the node is nothing but a name and fixed keys. */
export function fixedPath(node: Node): readonly [string, ...string[]] | undefined {
  if (node.op === 'id') return [node.args];
  if (node.op !== '.' && node.op !== '.?' && node.op !== '[]' && node.op !== '[?]') return undefined;
  const [from, selector] = node.args;
  const key = typeof selector === 'string' ? selector : selector.op === 'value' && selector.args;
  if (typeof key !== 'string') return undefined;
  const path = fixedPath(from);
  return path && [...path, key];
}

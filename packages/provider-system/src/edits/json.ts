import { canonicalJson, type Json, WritError } from '@writ/kernel';
import type { Node, ParseError } from 'jsonc-parser';
import type { Edited } from './batch.ts';
import { type Assignment, nest, type Route, routesTo, valueAt } from './key.ts';
import { applySplices, hang, indentAt, insertion, lineEnd, lineNumber, type Splice } from './layout.ts';

/** Changes only the text of the value. The library's own `modify` would reformat the lines around it. */
export async function setInJson({ key, value, create = true }: Assignment, source: string): Promise<Edited> {
  const { getNodeValue, parseTree, printParseErrorCode } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  const root = parseTree(source, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !root) {
    const cause = error ? ` (${printParseErrorCode(error.error)} on line ${lineNumber(source, error.offset)})` : '';
    throw new WritError('invalid', `it is not valid JSON${cause}`);
  }
  const data: Json = getNodeValue(root);
  const routes = routesTo(data, key, create);
  const splices = routes
    .filter(
      (route) => valueAt(data, route) === undefined || canonicalJson(valueAt(data, route)) !== canonicalJson(value),
    )
    .flatMap((route) => assign(source, root, route, value));
  return { text: applySplices(source, splices), matches: routes.length };
}

function assign(source: string, node: Node, route: Route, value: Json): Splice[] {
  const [step, ...rest] = route;
  const child = step === undefined ? undefined : childOf(node, step);
  if (child) return assign(source, child, rest, value);
  const last = node.children?.at(-1);
  if (step !== undefined && last) return addAfter(source, last, String(step), nest(rest, value));

  const unit = isOnOneLine(source, node.children?.length ? node : (node.parent?.parent ?? node)) ? '' : unitOf(source);
  const text = hang(JSON.stringify(nest(route, value), null, unit), indentAt(source, node.offset));
  // An empty object may still hold a comment.
  if (step !== undefined && node.type === 'object' && textOf(source, node).includes('/')) {
    return [insertion(node.offset + 1, text.slice(1, -1).trimEnd())];
  }
  return [{ start: node.offset, end: node.offset + node.length, text }];
}

/** Adds a member after an object's last, laid out as that one is. */
function addAfter(source: string, last: Node, name: string, value: Json): Splice[] {
  const end = last.offset + last.length;
  const space = source[(last.colonOffset ?? 0) + 1] === ' ' ? ' ' : '';
  const member = (unit: string) => `${JSON.stringify(name)}:${space}${JSON.stringify(value, null, unit)}`;
  const rest = /^\s*(,?)\s*(\/\/.*|\/\*(?:(?!\*\/).)*\*\/\s*)?$/.exec(source.slice(end, lineEnd(source, end)));
  if (!rest) return [insertion(end, `,${space}${member('')}`)];
  const line = hang(`\n${member(unitOf(source))}${rest[1]}`, indentAt(source, last.offset));
  return [insertion(end, rest[1] ? '' : ','), insertion(lineEnd(source, end), line)];
}

/** Of members with one name, the last is the one that readers see. */
function childOf({ type, children = [] }: Node, step: string | number): Node | undefined {
  if (type === 'array') return children[Number(step)];
  return children.findLast((member) => member.children?.[0]?.value === step)?.children?.[1];
}

const textOf = (source: string, node: Node) => source.slice(node.offset, node.offset + node.length);
const isOnOneLine = (source: string, node: Node) => node.length > 2 && !textOf(source, node).includes('\n');
const unitOf = (source: string) => /^([ \t]+)["{[]/m.exec(source)?.[1] ?? '  ';

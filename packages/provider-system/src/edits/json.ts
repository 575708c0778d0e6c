import type { MemberNode, ValueNode } from '@humanwhocodes/momoa';
import { canonicalJson, type Json, WritError } from '@writ/kernel';
import type { Edited } from './batch.ts';
import { type Assignment, nest, type Route, routesTo, valueAt } from './key.ts';
import { applySplices, hang, indentAt, insertion, lineEnd, type Splice } from './layout.ts';

/** Changes only the text of the value. Comments and trailing commas are allowed, and stay. */
export async function setInJson({ key, value, create = true }: Assignment, source: string): Promise<Edited> {
  const root = await parse(source);
  const data = toData(root);
  const routes = routesTo(data, key, create);
  const splices = routes
    .filter((route) => {
      const found = valueAt(data, route);
      return found === undefined || canonicalJson(found) !== canonicalJson(value);
    })
    .flatMap((route) => assign(source, root, root, route, value));
  return { text: applySplices(source, splices), matches: routes.length };
}

async function parse(source: string): Promise<ValueNode> {
  const momoa = await import('@humanwhocodes/momoa');
  try {
    return momoa.parse(source, { mode: 'jsonc', allowTrailingCommas: true }).body;
  } catch (cause) {
    const { line } = cause as { line?: number };
    throw new WritError('invalid', `it is not valid JSON${line ? ` (see line ${line})` : ''}`, { cause });
  }
}

function toData(node: ValueNode): Json {
  if (node.type === 'Array') return node.elements.map(({ value }) => toData(value));
  if (node.type !== 'Object') return 'value' in node ? node.value : null;
  return Object.fromEntries(node.members.map((member) => [nameOf(member), toData(member.value)]));
}

function assign(source: string, parent: ValueNode, node: ValueNode, route: Route, value: Json): Splice[] {
  const [step, ...rest] = route;
  const child = step === undefined ? undefined : childOf(node, step);
  if (child) return assign(source, node, child, rest, value);
  const isAddition = step !== undefined && node.type === 'Object';
  const last = isAddition && node.members.at(-1);
  if (last) return addAfter(source, last, String(step), nest(rest, value));

  const [start, end] = rangeOf(node);
  const model = source.slice(...rangeOf(/^[[{]\s*[^\s\]}]/.test(source.slice(start, end)) ? node : parent));
  const unit = model.length > 2 && !model.includes('\n') ? '' : unitOf(source);
  const text = hang(JSON.stringify(nest(route, value), null, unit), indentAt(source, start));
  // An empty object may still hold a comment.
  if (isAddition && source.slice(start, end).includes('/')) return [insertion(start + 1, text.slice(1, -1).trimEnd())];
  return [{ start, end, text }];
}

/** Adds a member after an object's last, laid out as that one is. */
function addAfter(source: string, last: MemberNode, name: string, value: Json): Splice[] {
  const [start, end] = rangeOf(last);
  const space = source[last.value.loc.start.offset - 1] === ':' ? '' : ' ';
  const member = (unit: string) => `${JSON.stringify(name)}:${space}${JSON.stringify(value, null, unit)}`;
  const rest = /^\s*(,?)\s*(\/\/.*|\/\*(?:(?!\*\/).)*\*\/\s*)?$/.exec(source.slice(end, lineEnd(source, end)));
  if (!rest) return [insertion(end, `,${space}${member('')}`)];
  const line = hang(`\n${member(unitOf(source))}${rest[1]}`, indentAt(source, start));
  return [insertion(end, rest[1] ? '' : ','), insertion(lineEnd(source, end), line)];
}

/** Of members with one name, the last is the one that readers see. */
function childOf(node: ValueNode, step: string | number): ValueNode | undefined {
  if (node.type === 'Array') return node.elements[Number(step)]?.value;
  return node.type === 'Object' ? node.members.findLast((member) => nameOf(member) === step)?.value : undefined;
}

const nameOf = ({ name }: MemberNode) => (name.type === 'String' ? name.value : name.name);
const rangeOf = ({ loc }: ValueNode | MemberNode): [number, number] => [loc.start.offset, loc.end.offset];
const unitOf = (source: string) => /^([ \t]+)["{[]/m.exec(source)?.[1] ?? '  ';

import { isObject, type Json } from '@writ/kernel';
import type { Token } from './hcl-tokens.ts';
import { indentAt, insertion, lineEnd, lineStart, type Splice } from './layout.ts';

export type Block = { readonly type: string; readonly labels: readonly string[]; readonly body: Token };
export type Attribute = { readonly name: Token; readonly equals: Token; readonly value: readonly Token[] };

/** The blocks of one type among these tokens. */
export function blocksIn(tokens: readonly Token[], type: string): Block[] {
  return statements(tokens).flatMap(([first, ...rest]) => {
    const body = rest.pop();
    if (first?.text !== type || body?.text !== '{' || rest.some(isEquals)) return [];
    return { type, labels: rest.map(unquote), body };
  });
}

/** The attributes of a block's body, or the members of an object. */
export function attributesIn(body: Token): Attribute[] {
  return statements(body.inner ?? []).flatMap(([name, equals, ...value]) =>
    name && equals && isEquals(equals) && value.length > 0 ? { name, equals, value } : [],
  );
}

export function attributeNamed(body: Token, name: string): Attribute | undefined {
  return attributesIn(body).find((attribute) => unquote(attribute.name) === name);
}

export const unquote = ({ text }: Token) => text.replace(/^"(.*)"$/, '$1');

/** Replaces an attribute's value, or adds the attribute after the last one. */
export function setAttribute(source: string, body: Token, name: string, text: string): Splice[] {
  const found = attributeNamed(body, name);
  if (found) return [replaceValue(found, text)];

  const last = attributesIn(body).at(-1);
  const end = last?.value.at(-1)?.end ?? body.start + 1;
  const outer = indentAt(source, body.start);
  const key = spellName(name);
  if (lineEnd(source, end) >= body.end) {
    // A block on one line can hold only one attribute, so it is opened up.
    const held = source.slice(body.start + 1, body.end - 1).trim();
    const lines = [held, `${key} = ${text}`].filter(Boolean).map((line) => `${outer}  ${line}\n`);
    return [{ start: body.start, end: body.end, text: `{\n${lines.join('')}${outer}}` }];
  }
  const indent = last ? indentAt(source, last.name.start) : `${outer}  `;
  const column = last ? last.equals.start - lineStart(source, last.equals.start) : 0;
  return [insertion(lineEnd(source, end), `\n${`${indent}${key} `.padEnd(column)}= ${text}`)];
}

export function replaceValue({ equals, value }: Attribute, text: string): Splice {
  return { start: value[0]?.start ?? equals.end, end: value.at(-1)?.end ?? equals.end, text };
}

/** A value as a literal. Text stays text: `${` in it starts no interpolation. */
export function literal(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (isObject(value)) {
    const members = Object.entries(value).map(([name, member]) => `${spellName(name)} = ${literal(member)}`);
    return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
  }
  return JSON.stringify(value)
    .replace(/([$%])\{/g, '$1$1{')
    .replace(/\\./g, (sequence) => ({ '\\b': '\\u0008', '\\f': '\\u000c' })[sequence] ?? sequence);
}

function statements(tokens: readonly Token[]): Token[][] {
  const all: Token[][] = [[]];
  for (const token of tokens) {
    if (token.text === '\n' || token.text === ',') all.push([]);
    else all.at(-1)?.push(token);
  }
  return all;
}

const isEquals = ({ text }: Token) => text === '=' || text === ':';
const spellName = (name: string) => (/^[A-Za-z_][\w-]*$/.test(name) ? name : literal(name));

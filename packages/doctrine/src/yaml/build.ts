import { type Alias, isAlias, isMap, isSeq, type ParsedNode, type YAMLMap, type Scalar as YamlScalar } from 'yaml';
import { LIMITS } from '../limits.ts';
import type { Source, Span } from '../source/source.ts';
import { QUOTE_IT } from './diagnose.ts';
import { type Entry, entriesOf, type Scalar, type Tree, toValue } from './tree.ts';

interface Builder {
  readonly source: Source;
  /** Where the YAML starts in the source. */
  readonly offset: number;
  readonly anchors: Map<string, { readonly tree: Tree; readonly size: number; readonly height: number }>;
  values: number;
  aliased: number;
  deepest: number;
}

const STRING_TAG = 'tag:yaml.org,2002:str';

/** Resolves aliases and merge keys, and reports valid YAML that does not mean what it seems to. */
export function buildTree(source: Source, root: ParsedNode | null, offset: number): Tree | undefined {
  const builder: Builder = { source, offset, anchors: new Map(), values: 0, aliased: 0, deepest: 0 };
  const tree = root ? build(builder, root, 0) : empty({ start: offset, end: offset });
  return builder.aliased > LIMITS.aliasedValues ? undefined : tree;
}

const empty = ({ start, end }: Span): Scalar => ({ kind: 'scalar', text: '', plain: true, start, end });

function misread({ source }: Builder, span: Span, message: string, hint: string): Scalar {
  source.report(span, message, hint);
  return { ...empty(span), misread: true };
}

function build(builder: Builder, node: ParsedNode, depth: number): Tree {
  const span = { start: builder.offset + node.range[0], end: builder.offset + node.range[1] };
  if (isAlias(node)) return resolve(builder, node, span, depth);
  if (node.tag && node.tag !== STRING_TAG) {
    const start = builder.source.text.lastIndexOf('!', span.start - 1);
    return misread(builder, { ...span, start }, 'a value that starts with ! is read as a YAML tag', QUOTE_IT);
  }
  const { values, deepest } = builder;
  builder.values++;
  builder.deepest = depth;
  let tree: Tree;
  if (isMap(node)) tree = { kind: 'mapping', entries: buildEntries(builder, node, depth), ...span };
  else if (!isSeq(node)) tree = buildScalar(builder, node, span);
  else tree = { kind: 'sequence', items: node.items.map((item) => build(builder, item, depth + 1)), ...span };
  if (node.anchor) {
    builder.anchors.set(node.anchor, { tree, size: builder.values - values, height: builder.deepest - depth });
  }
  builder.deepest = Math.max(deepest, builder.deepest);
  return tree;
}

function resolve(builder: Builder, alias: Alias, span: Span, depth: number): Tree {
  const anchor = builder.anchors.get(alias.source);
  if (!anchor) {
    const message = `a value that starts with * is read as a YAML alias, and no &${alias.source} ends before it`;
    return misread(builder, span, message, QUOTE_IT);
  }
  if (builder.aliased > LIMITS.aliasedValues) return empty(span);
  builder.values += anchor.size;
  builder.aliased += anchor.size;
  builder.deepest = Math.max(builder.deepest, depth + anchor.height);
  if (builder.aliased <= LIMITS.aliasedValues && depth + anchor.height <= LIMITS.nesting) return anchor.tree;
  const message = `aliases expand past the limit of ${LIMITS.aliasedValues} values or ${LIMITS.nesting} levels`;
  return misread(builder, span, message, 'Use fewer aliases inside aliased values.');
}

/** Long text counts as several values, so that aliases cannot multiply it without bound. */
const CHARACTERS_PER_VALUE = 100;

function buildScalar(builder: Builder, node: YamlScalar.Parsed, span: Span): Scalar {
  const text = node.source;
  const plain = node.type === 'PLAIN' && !node.tag;
  const scalar: Scalar = { kind: 'scalar', text, plain, ...span };
  builder.values += Math.floor(text.length / CHARACTERS_PER_VALUE);
  if (!plain) return scalar;
  if (/^[‘“„]/.test(text) && /[’”“]$/.test(text)) {
    return misread(builder, span, 'curly quotes do not quote in YAML', 'Use straight quotes.');
  }
  const comment = /^ ?#[^\s#]\S*/.exec(builder.source.text.slice(span.end, span.end + 40))?.[0];
  if (!comment || (text !== '' && typeof toValue(scalar, 'json') !== 'string' && !/#[$\d]/.test(comment)))
    return scalar;
  const message = `${comment.trim()} is read as a comment, so it is not part of the value`;
  const hint = `${QUOTE_IT} If it is a comment, put a space after the #.`;
  return misread(builder, { start: span.start, end: span.end + comment.length }, message, hint);
}

function buildEntries(builder: Builder, map: YAMLMap.Parsed, depth: number): ReadonlyMap<string, Entry> {
  const { source } = builder;
  const entries = new Map<string, Entry>();
  const merged: Tree[] = [];
  for (const pair of map.items) {
    const key = build(builder, pair.key, depth + 1);
    const value = pair.value && build(builder, pair.value, depth + 1);
    if (key.kind !== 'scalar') {
      source.report(
        key,
        'a list or map cannot be a key',
        'A template is written ${name}. For literal braces, use quotes.',
      );
    } else if (key.misread) continue;
    else if (key.plain && /^[\u00A0\u2000-\u200B\u3000]/.test(key.text)) {
      source.report(key, 'a non-breaking or other special space is used to indent', 'Replace each with a plain space.');
    } else if (!value) {
      const hint = 'Inside {…}, quote text that holds a comma, and put a space after each colon.';
      source.report(key, `"${key.text}" is read as a key with no value`, hint);
    } else if (key.plain && key.text === '<<') merged.push(...(value.kind === 'sequence' ? value.items : [value]));
    else {
      const first = entries.get(key.text);
      if (!first) entries.set(key.text, { key, value });
      else {
        const hint = `It is first on line ${source.locate(first.key).line}. Remove one, or start a new item with "- ".`;
        source.report(key, `duplicate key "${key.text}"`, hint);
      }
    }
  }
  for (const tree of merged) {
    if (tree.kind !== 'mapping') source.report(tree, 'only a map can be merged with <<');
    for (const [name, entry] of entriesOf(tree)) if (!entries.has(name)) entries.set(name, entry);
  }
  return entries;
}

import { isObject, type Json, WritError } from '@writ/kernel';
import type { CST, Document, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { nest, type Route } from './key.ts';
import { hang, insertion, lineBreakOf, lineEnd, lineStart, type Splice } from './layout.ts';
import { block, flow, inline, type YamlFile } from './yaml-print.ts';

type File = YamlFile & { readonly document: Document.Parsed };

/** Where a value sits: after the `:` or `-` that ends at `after`, in a collection that starts at `column`. */
interface Slot {
  readonly inFlow: boolean;
  readonly inList: boolean;
  readonly after: number;
  readonly column: number;
  /** The collection's own text: its signs, and the tags and anchors of its members. */
  readonly tokens: readonly CST.SourceToken[];
}

/**
 * The smallest change of text that sets a value. Printing the whole document again would reformat it.
 * The document must have been parsed with `keepSourceTokens`.
 */
export function spliceYaml(file: File, route: Route, value: Json): Splice[] {
  const { contents } = file.document;
  if (contents && !isEmpty(contents)) return descend(file, contents, undefined, route, value);
  const at = contents ? lineEnd(file.source, contents.range[0]) : file.source.length;
  const isNewLine = at === lineStart(file.source, at);
  const text = block(file, nest(route, value), { blocks: isNewLine || canEndBlock(file, at, 0) });
  return [insertion(at, isNewLine ? `${text}\n` : `\n${text}`)];
}

/** A `|` block that the file ends in, with no line break. Readers disagree on whether its text ends in one. */
export function isOpenBlock({ yaml, source }: YamlFile, node: unknown): boolean {
  if (!yaml.isScalar(node) || !node.type?.startsWith('BLOCK') || node.range?.[1] !== source.length) return false;
  return /\S[ \t]*$/.test(source.slice(lineStart(source, source.length))) && String(node.value).endsWith('\n');
}

function descend(file: File, node: ParsedNode, slot: Slot | undefined, route: Route, value: Json): Splice[] {
  const { yaml } = file;
  const [step, ...rest] = route;
  if (step === undefined || yaml.isScalar(node)) return replace(file, node, slot, nest(route, value));
  if (yaml.isAlias(node)) throw throughAlias(node.source);
  if (yaml.isSeq(node)) {
    const item = node.items[Number(step)] as ParsedNode;
    return descend(file, item, slotOf(file, node, item, slot), rest, value);
  }
  const pair = node.items.find(({ key }) => String(key) === step);
  if (!pair) {
    // A key of the map's own would hide all else that `<<` merges under that name.
    const merged = rest.length > 0 && mergedFrom(file, node, String(step));
    if (merged) throw throughAlias(merged);
    return add(file, node, nest(route, value));
  }
  if (!pair.value) return [insertion(pair.key.range[1], `: ${flow(file, nest(rest, value))}`)];
  return descend(file, pair.value, slotOf(file, node, pair.value, slot), rest, value);
}

function slotOf(file: File, parent: YAMLMap.Parsed | YAMLSeq.Parsed, { range }: ParsedNode, outer?: Slot): Slot {
  const items: readonly CST.CollectionItem[] | undefined = parent.srcToken?.items;
  // The map in `[a: 1]` has no text of its own.
  const tokens = items?.flatMap(({ start, sep = [] }) => [...start, ...sep]) ?? outer?.tokens ?? [];
  const sign = tokens.findLast(({ source, offset }) => /^[-:,]$/.test(source) && offset < range[0]);
  return {
    inFlow: parent.flow === true,
    inList: file.yaml.isSeq(parent),
    after: (sign?.offset ?? parent.range[0]) + 1,
    column: columnOf(file.source, parent),
    tokens,
  };
}

function replace(file: File, node: ParsedNode, slot: Slot | undefined, value: Json): Splice[] {
  const { yaml, source } = file;
  refuseLostAnchors(file, node);
  const [start, end] = [node.range[0], endOf(file, node)];
  const tag = slot?.tokens.find(({ type, offset }) => type === 'tag' && offset >= slot.after && offset < start);
  const keepsTag = tag && suits(tag.source, value);
  const isBlock = yaml.isCollection(node) ? !node.flow : yaml.isScalar(node) && node.type?.startsWith('BLOCK');
  const blocks = canEndBlock(file, lineEnd(source, end), slot?.column ?? 0);
  const fitsOnALine = !block(file, { _: value }, { blocks }).includes('\n');
  const staysInline = !isBlock && (fitsOnALine || yaml.isCollection(node));

  if (!slot || slot.inFlow || staysInline) {
    const quotes = yaml.isScalar(node) ? node.type : undefined;
    const isPlain = !slot?.inFlow && !block(file, { _: value }).includes('\n');
    const text = isPlain ? inline(file, value, quotes) : flow(file, value, quotes);
    const padded = `${source[start - 1] === ' ' ? '' : ' '}${text}${source[start] === '#' ? ' ' : ''}`;
    return [...(tag && !keepsTag ? [removal(source, tag)] : []), { start, end, text: isEmpty(node) ? padded : text }];
  }

  const properties = `${node.anchor ? ` &${node.anchor}` : ''}${keepsTag ? ` ${tag.source}` : ''}`;
  // The comment on the key's line stays there.
  const from = isBlock ? slot.after : end;
  const comment =
    isBlock && slot.inList ? '' : (/(?:^|\s+)#.*/.exec(source.slice(from, lineEnd(source, from)))?.[0] ?? '');
  // On the line of a `-`, an anchor or a tag would belong to the first key of a map.
  const printed =
    slot.inList && !properties
      ? block(file, [value], { blocks }).slice(1)
      : block(file, { _: value }, { blocks }).slice(2);
  const [head = '', ...lines] = hang(printed, ' '.repeat(slot.column)).split('\n');
  const text = [properties + head + comment.replace(/^#/, ' #'), ...lines].join('\n');
  return [{ start: slot.after, end: lineEnd(source, end), text }];
}

function add(file: File, map: YAMLMap.Parsed, member: Json): Splice[] {
  const { source } = file;
  const last = map.items.at(-1);
  const end = last ? endOf(file, last.value ?? last.key) : map.range[0] + 1;
  if (map.flow) {
    const text = `${last ? ', ' : ''}${flow(file, member).slice(1, -1)}`;
    return map.srcToken ? [insertion(end, text)] : [insertion(map.range[0], '{'), insertion(end, `${text}}`)];
  }
  const column = columnOf(source, map);
  const indent = ' '.repeat(column);
  if (last && isOpenBlock(file, lastWithin(file, map))) {
    const at = lineStart(source, last.key.range[0]) + column;
    return [insertion(at, `${hang(block(file, member), indent)}\n${indent}`)];
  }
  const at = lineEnd(source, end);
  return [insertion(at, hang(`\n${block(file, member, { blocks: canEndBlock(file, at, column) })}`, indent))];
}

/** A `|` block needs a line break after it, and would take in the deeper comments and spaces that follow. */
function canEndBlock({ source }: YamlFile, at: number, column: number): boolean {
  const [following = ''] = /^(?:\r?\n[ \t]*(?:#.*)?)*/.exec(source.slice(at)) ?? [];
  return following !== '' && !following.includes('\t') && !following.includes(`\n${' '.repeat(column + 1)}`);
}

/** Whether a tag can stay on a new value. One of YAML's own names a type, and any other marks text or a collection. */
function suits(tag: string, value: Json): boolean {
  if (typeof value === 'number') return tag === (Number.isSafeInteger(value) ? '!!int' : '!!float');
  if (typeof value === 'boolean' || value === null) return tag === (value === null ? '!!null' : '!!bool');
  return !/^![!<]/.test(tag) || tag === (typeof value === 'string' ? '!!str' : isObject(value) ? '!!map' : '!!seq');
}

function removal(source: string, { offset, source: text }: CST.SourceToken): Splice {
  const end = offset + text.length;
  return { start: offset, end: /^ [^\s#]/.test(source.slice(end, end + 2)) ? end + 1 : end, text: '' };
}

function refuseLostAnchors({ yaml, document }: File, replaced: ParsedNode): void {
  if (!yaml.isCollection(replaced)) return;
  const isWithin = (node: { range?: readonly number[] | null } | undefined) => {
    const [at = -1] = node?.range ?? [];
    return node !== replaced && at >= replaced.range[0] && at < replaced.range[1];
  };
  yaml.visit(document, {
    Alias(_, alias) {
      if (isWithin(alias) || !isWithin(alias.resolve(document))) return;
      throw new WritError('invalid', `the old value holds the anchor &${alias.source}, which is used elsewhere`, {
        hint: 'Set the keys within it one by one.',
      });
    },
  });
}

/** The name of the alias through which `<<` gives a map this key. */
function mergedFrom(file: File, map: YAMLMap, key: string): string | undefined {
  const { yaml, document } = file;
  const merged = map.get('<<', true);
  return (yaml.isSeq(merged) ? merged.items : [merged]).filter(yaml.isAlias).find((alias) => {
    const other = alias.resolve(document);
    if (!yaml.isMap(other) || other === map) return false;
    return other.items.some((pair) => String(pair.key) === key) || mergedFrom(file, other, key);
  })?.source;
}

const throughAlias = (name: string) =>
  new WritError('invalid', `the key leads through the alias *${name}`, { hint: 'Set the value where its anchor is.' });

/** The node that a block collection ends with. */
function lastWithin(file: File, node: ParsedNode): ParsedNode {
  const { yaml } = file;
  const last = yaml.isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? lastWithin(file, (yaml.isPair(last) ? (last.value ?? last.key) : last) as ParsedNode) : node;
}

/** Where a node's own text ends, before any comment or empty line that follows. */
function endOf(file: File, node: ParsedNode): number {
  const { yaml, source } = file;
  const last = lastWithin(file, node);
  const pair = yaml.isMap(last) && !last.srcToken ? last.items[0] : undefined;
  const [start, end] = (pair?.value ?? last).range;
  const text = source.slice(start, end);
  // With `|+`, the empty lines at the end belong to the value. So, in any block, do lines of spaces that go deeper.
  if (/^[|>]\d?\+/.test(text) && text.endsWith('\n')) return end - lineBreakOf(source).length;
  const indent = /^[|>].*\s*\n( +)\S/.exec(text)?.[1]?.length ?? '';
  return start + text.replace(new RegExp(`(\\r?\\n[ \\t]{0,${indent}})+$`), '').length;
}

const isEmpty = ({ range }: ParsedNode) => range[0] === range[1];

/** An anchor or a tag on a map's first key lies before the map's range. */
function columnOf(source: string, { range: [at] }: ParsedNode): number {
  return /^(?: |- )*/.exec(source.slice(lineStart(source, at), at))?.[0].length ?? 0;
}

import { type Json, WritError } from '@writ/kernel';
import type { Document, ParsedNode, YAMLMap } from 'yaml';
import { nest, type Route } from './key.ts';
import { hang, insertion, lineBreakOf, lineEnd, lineStart, type Splice } from './layout.ts';

export type Yaml = typeof import('yaml');
type File = { readonly yaml: Yaml; readonly source: string };

/** Where a value sits: after the `:` or `-` that ends at `after`, in a collection that starts at `column`. */
type Slot = { readonly inFlow: boolean; readonly inList: boolean; readonly after: number; readonly column: number };

/** The smallest change of text that sets a value. Printing the whole document again would reformat it. */
export function spliceYaml(file: File, { contents }: Document.Parsed, route: Route, value: Json): Splice[] {
  if (contents && !isEmpty(contents)) return descend(file, contents, undefined, route, value);
  const at = contents ? lineEnd(file.source, contents.range[0]) : file.source.length;
  const text = block(file, nest(route, value));
  return [insertion(at, at === lineStart(file.source, at) ? `${text}\n` : `\n${text}`)];
}

function descend(file: File, node: ParsedNode, slot: Slot | undefined, route: Route, value: Json): Splice[] {
  const { yaml, source } = file;
  const [step, ...rest] = route;
  if (step === undefined || yaml.isScalar(node)) return replace(file, node, slot, nest(route, value));
  if (yaml.isAlias(node)) {
    throw new WritError('invalid', `the key leads through the alias *${node.source}`, {
      hint: 'Set the value where its anchor is.',
    });
  }
  const place = { inFlow: node.flow === true, column: columnOf(source, node.range[0]) };
  if (yaml.isSeq(node)) {
    const item = node.items[Number(step)] as ParsedNode;
    const after = source.lastIndexOf('-', item.range[0] - 1) + 1;
    return descend(file, item, { ...place, inList: true, after }, rest, value);
  }
  const pair = node.items.find(({ key }) => String(key) === step);
  if (!pair) return add(file, node, nest(route, value));
  if (!pair.value) return [insertion(pair.key.range[1], `: ${flow(file, nest(rest, value))}`)];
  return descend(
    file,
    pair.value,
    { ...place, inList: false, after: source.indexOf(':', pair.key.range[1]) + 1 },
    rest,
    value,
  );
}

function replace(file: File, node: ParsedNode, slot: Slot | undefined, value: Json): Splice[] {
  const { yaml, source } = file;
  const [start, end] = [node.range[0], endOf(file, node)];
  const isBlock = yaml.isCollection(node) ? !node.flow : yaml.isScalar(node) && node.type?.startsWith('BLOCK');
  const fitsOnALine = !block(file, { _: value }).includes('\n');
  const staysInline = !isBlock && (fitsOnALine || yaml.isCollection(node));

  if (!slot || slot.inFlow || staysInline) {
    const quotes = yaml.isScalar(node) ? node.type : undefined;
    const text = slot?.inFlow || !fitsOnALine ? flow(file, value, quotes) : inline(file, value, quotes);
    if (!isEmpty(node)) return [{ start, end, text }];
    return [insertion(start, `${source[start - 1] === ' ' ? '' : ' '}${text}${source[start] === '#' ? ' ' : ''}`)];
  }

  const printed = block(file, slot.inList ? [value] : { _: value }).slice(slot.inList ? 1 : 2);
  const [head = '', ...lines] = hang(printed, ' '.repeat(slot.column)).split('\n');
  const anchor = node.anchor ? ` &${node.anchor}` : '';
  // The comment on the key's line stays there.
  const firstLine = source.slice(isBlock ? slot.after : end, lineEnd(source, isBlock ? slot.after : end));
  const comment = isBlock && slot.inList ? '' : (/(?:^|\s+)#.*/.exec(firstLine)?.[0] ?? '');
  const text = [anchor + head + comment.replace(/^#/, ' #'), ...lines].join('\n');
  return [{ start: slot.after, end: lineEnd(source, end), text }];
}

function add(file: File, map: YAMLMap.Parsed, member: Json): Splice[] {
  const { source } = file;
  const last = map.items.at(-1);
  const end = last ? endOf(file, last.value ?? last.key) : map.range[0] + 1;
  if (map.flow) return [insertion(end, `${last ? ', ' : ''}${flow(file, member).slice(1, -1)}`)];
  const indent = ' '.repeat(columnOf(source, map.range[0]));
  return [insertion(lineEnd(source, end), hang(`\n${block(file, member)}`, indent))];
}

/** Where a node's own text ends, before any comment or empty line that follows. */
function endOf(file: File, node: ParsedNode): number {
  const { yaml, source } = file;
  const last = yaml.isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  if (last) return endOf(file, (yaml.isPair(last) ? (last.value ?? last.key) : last) as ParsedNode);
  const text = source.slice(node.range[0], node.range[1]);
  // With `|+`, the empty lines at the end belong to the value.
  if (/^[|>]\d?\+/.test(text) && text.endsWith('\n')) return node.range[1] - lineBreakOf(source).length;
  return node.range[0] + text.replace(/(\r?\n[ \t]*)+$/, '').length;
}

/** Quotes `no` and `on` too, which readers of YAML 1.1 would take for booleans. */
const STYLE = { lineWidth: 0, compat: 'yaml-1.1', aliasDuplicateObjects: false, doubleQuotedAsJSON: true } as const;

function block({ yaml, source }: File, value: Json): string {
  const indent = /^[^\s#-].*:\s*\n( +)[^\s#-]/m.exec(source)?.[1]?.length ?? 2;
  // A block scalar with white space at its edges means something else once it is indented or has lines after it.
  const isDelicate = (text: string) => text.includes('\n') && /^\s|\s\n$|[ \t]$/.test(text);
  const document = new yaml.Document(value, STYLE);
  yaml.visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string' && isDelicate(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ ...STYLE, indent }).trimEnd();
}

function inline(file: File, value: Json, quotes: string | undefined): string {
  return quoted(value, quotes) ?? block(file, [value]).slice(2);
}

function flow({ yaml }: File, value: Json, quotes?: string): string {
  const options = { ...STYLE, collectionStyle: 'flow', flowCollectionPadding: false } as const;
  const text = yaml.stringify([value], options).trim().slice(1, -1);
  return quoted(value, quotes) ?? (text.includes('\n') ? JSON.stringify(value) : text);
}

function quoted(value: Json, quotes: string | undefined): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (quotes === 'QUOTE_DOUBLE') return JSON.stringify(value);
  return quotes === 'QUOTE_SINGLE' && !/\p{Cc}/u.test(value) ? `'${value.replaceAll("'", "''")}'` : undefined;
}

const isEmpty = ({ range }: ParsedNode) => range[0] === range[1];
const columnOf = (source: string, at: number) => at - lineStart(source, at);

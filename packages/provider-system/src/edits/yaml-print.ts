import type { Json } from '@writ/kernel';
import type { ScalarTag, ToStringOptions } from 'yaml';

// Prints values so that readers of YAML 1.1 and of 1.2 agree on them.

export type Yaml = typeof import('yaml');
export type YamlFile = { readonly yaml: Yaml; readonly source: string };

/** Quotes `no` and `on` too, which readers of YAML 1.1 would take for booleans. */
const STYLE = { lineWidth: 0, compat: 'yaml-1.1', aliasDuplicateObjects: false, doubleQuotedAsJSON: true } as const;

/** Characters that YAML allows only as escapes, or that version 1.1 takes for line breaks. */
const ESCAPED = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** In block style. Text of several lines becomes a `|` block, if `blocks` allows. */
export function block(file: YamlFile, value: Json, { blocks = true } = {}): string {
  const indent = /^[^\s#-].*:\s*\n( +)[^\s#-]/m.exec(file.source)?.[1]?.length ?? 2;
  // A block with white space at its edges means something else once it is indented or has lines after it.
  const needsQuotes = (text: string) =>
    text.includes('\n') ? !blocks || /^\s|\s\n$|[ \t]$/.test(text) : /\t/.test(text);
  return print(file, value, needsQuotes, { indent });
}

/** On one line, in block context, with the quotes that the old value had. */
export function inline(file: YamlFile, value: Json, quotes: string | undefined): string {
  return quoted(value, quotes) ?? block(file, [value]).slice(2);
}

/** On one line, as it would stand between brackets. There, older readers take no `?` or `:` outside quotes. */
export function flow(file: YamlFile, value: Json, quotes?: string): string {
  const options = { collectionStyle: 'flow', flowCollectionPadding: false } as const;
  return quoted(value, quotes) ?? print(file, [value], (text) => /[\n\t?:]/.test(text), options).slice(1, -1);
}

function print({ yaml }: YamlFile, value: Json, needsQuotes: (text: string) => boolean, options: ToStringOptions) {
  // In YAML 1.1, `=` and `<<` are types of their own, and a number with an exponent needs a point.
  const special: ScalarTag = {
    tag: 'special',
    default: true,
    test: /^(=|<<)$/,
    resolve: (text) => text,
    identify: (each) =>
      typeof each === 'string'
        ? /^(=|<<)$/.test(each) || each.search(ESCAPED) >= 0 || needsQuotes(each)
        : typeof each === 'number' && /^-?\de/.test(String(each)),
    stringify: ({ value: each }) => (typeof each === 'string' ? doubleQuoted(each) : String(each).replace('e', '.0e')),
  };
  return yaml.stringify(value, { ...STYLE, ...options, customTags: (tags) => [special, ...tags] }).replace(/\n$/, '');
}

function quoted(value: Json, quotes: string | undefined): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (quotes === 'QUOTE_DOUBLE') return doubleQuoted(value);
  const isPrintable = !/[\p{Cc}\p{Cs}]/u.test(value) && value.search(ESCAPED) < 0;
  return quotes === 'QUOTE_SINGLE' && isPrintable ? `'${value.replaceAll("'", "''")}'` : undefined;
}

function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(ESCAPED, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

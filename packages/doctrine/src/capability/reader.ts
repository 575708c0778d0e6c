import type { JsonObject } from '@writ/kernel';
import { checkTypes, requireKind } from '../expression/check.ts';
import { namesInExpression } from '../expression/evaluate.ts';
import { parseExpression } from '../expression/syntax.ts';
import { parseTemplate, soleExpression, unwrap } from '../expression/template.ts';
import type { Kind } from '../expression/values.ts';
import type { Source, Span } from '../source/source.ts';
import { isTemplated } from '../template/render.ts';
import { entriesOf, itemsOf, type Tree } from '../yaml/tree.ts';
import type { Reference } from './model.ts';
import { checkId, checkName, knownOf, type Scope } from './scope.ts';

/** Which of a strategy's options are expressions, and which names it gives its children. Undefined if it is unknown. */
export type StrategyLookup = (
  name: string,
  options: JsonObject,
) => { readonly expressions: readonly string[]; readonly binds: readonly string[] } | undefined;

/** The state of reading one file's steps. */
export interface Reader {
  readonly source: Source;
  readonly strategy: StrategyLookup | undefined;
  /** The names that `env` and `with` can read besides. */
  readonly privileged: readonly string[];
  /** Checks that must wait until every id is known. */
  readonly deferred: (() => void)[];
}

/** One key of one step, whose expressions are being checked. */
export interface Site {
  readonly reader: Reader;
  readonly scope: Scope;
  readonly key: string;
  readonly references: Reference[];
}

/** Checks a condition, and gives it bare. */
export function readCondition(site: Site, text: string, span: Span): string {
  const expression = unwrap(text);
  readExpression(site, expression, span, 'bool');
  return expression;
}

export function readExpression(
  { reader, scope, key, references }: Site,
  text: string,
  span: Span,
  wanted?: Kind,
): void {
  const { source } = reader;
  const tree = source.attempt(span, () => parseExpression(text));
  if (!tree) return;
  const paths = namesInExpression(text);
  const position = source.locate(span);
  for (const path of paths) references.push({ path, key, expression: text, position });
  reader.deferred.push(() => {
    for (const path of paths) {
      const finding = checkName(path, scope);
      if (!finding) continue;
      source.report(finder(source, span)(path.join('.')), finding.message, finding.hint);
      // What follows the hyphen in `steps.my-step` is not another mistake.
      if (text.includes(`${path.join('.')}-`)) return;
    }
    source.attempt(span, () => {
      const kind = checkTypes(tree, (path) => knownOf(path, scope));
      if (wanted) requireKind(tree, kind, [wanted]);
    });
  });
}

/** Checks every template in a value. */
export function readTemplates(site: Site, tree: Tree): void {
  if (tree.kind === 'scalar') readTemplate(site, tree.text, tree);
  for (const item of itemsOf(tree)) readTemplates(site, item);
  for (const [name, { key, value }] of entriesOf(tree)) {
    if (isTemplated(name)) {
      site.reader.source.report(
        key,
        'a key cannot be a template',
        'Build the map in one expression: ${ {name: value} }.',
      );
    }
    readTemplates(site, value);
  }
}

/** `wanted` is what the text must give if it is one whole template. */
export function readTemplate(site: Site, text: string, span: Span, wanted?: Kind): void {
  if (!text.includes('${')) return;
  const { source } = site.reader;
  const parts = source.attempt(span, () => parseTemplate(text)) ?? [];
  const find = finder(source, span);
  const kind = soleExpression(parts) === undefined ? undefined : wanted;
  for (const part of parts)
    if (typeof part !== 'string') readExpression(site, part.expression, find(part.expression), kind);
}

export function readId({ reader, scope }: Site, id: string, span: Span): void {
  reader.deferred.push(() => {
    const finding = checkId(id, scope);
    if (finding) reader.source.report(span, finding.message, finding.hint);
  });
}

/** Finds pieces of a value, in order, in what was written. Once YAML's escapes hide one, it gives the whole span. */
export function finder(source: Source, span: Span): (piece: string) => Span {
  const written = source.text.slice(span.start, span.end);
  let from = 0;
  return (piece) => {
    const at = written.indexOf(piece, from);
    from = at === -1 ? written.length : at + piece.length;
    return at === -1 ? span : { start: span.start + at, end: span.start + from };
  };
}

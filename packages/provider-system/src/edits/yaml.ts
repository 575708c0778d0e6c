import { isDeepStrictEqual } from 'node:util';
import { type Json, WritError } from '@writ/kernel';
import type { Document } from 'yaml';
import type { Edited } from './batch.ts';
import { type Assignment, nest, type Route, routesTo, valueAt } from './key.ts';
import { applySplices } from './layout.ts';
import type { Yaml } from './yaml-print.ts';
import { isOpenBlock, spliceYaml } from './yaml-splice.ts';

type Target = { readonly document: number; readonly route: Route };

/** Sets a key in each document that has it. Only a lone document gains a missing key without being asked. */
export async function setInYaml({ key, value, create }: Assignment, source: string): Promise<Edited> {
  const yaml = await import('yaml');
  const documents = parse(yaml, source);
  const targets = documents.flatMap(({ data }, document) =>
    routesTo(data, key, create ?? documents.length === 1).map((route) => ({ document, route })),
  );
  return assign(yaml, source, targets, value);
}

/** Replaces each value that is spelled `from`, and no key, comment or part of a value. */
export async function replaceInYaml({ from, to }: { from: string; to: string }, source: string): Promise<Edited> {
  const yaml = await import('yaml');
  const find = (node: unknown, route: Route): Route[] => {
    if (yaml.isSeq(node)) return node.items.flatMap((item, index) => find(item, [...route, index]));
    if (yaml.isMap(node)) return node.items.flatMap((pair) => find(pair.value, [...route, String(pair.key)]));
    return yaml.isScalar(node) && node.source === from ? [route] : [];
  };
  const documents = parse(yaml, source);
  const targets = documents.flatMap(({ tree }, document) =>
    find(tree.contents, []).map((route) => ({ document, route })),
  );

  // A number stays a number and a boolean a boolean, if the new spelling is one.
  const typed = /^(true|false|-?[\d.]+)$/.test(to) ? (yaml.parse(to) as Json) : to;
  const keepsType = ({ document, route }: Target) =>
    String(typed) === to && typeof valueAt(documents[document]?.data, route) === typeof typed;
  const { text } = assign(yaml, source, targets.filter(keepsType), typed);
  return {
    ...assign(
      yaml,
      text,
      targets.filter((target) => !keepsType(target)),
      to,
    ),
    matches: targets.length,
  };
}

function assign(yaml: Yaml, source: string, targets: readonly Target[], given: Json): Edited {
  // Plain objects, and no -0, so that it can be compared with what is read.
  const value: Json = JSON.parse(JSON.stringify(given));
  const before = parse(yaml, source);
  const changes = before.map(({ tree, data }, index) => {
    const differs = (route: Route) =>
      !isDeepStrictEqual(valueAt(data, route), value) || isOpenBlock({ yaml, source }, tree.getIn(route, true));
    const routes = targets.flatMap(({ document, route }) => (document === index && differs(route) ? [route] : []));
    return { document: tree, routes };
  });
  const text = applySplices(
    source,
    changes.flatMap(({ document, routes }) =>
      routes.flatMap((route) => spliceYaml({ yaml, source, document }, route, value)),
    ),
  );
  const expected = changes.map(({ document, routes }) =>
    routes.reduce((data, route) => putAt(data, route, value), asWritten(yaml, document.contents)),
  );
  const found = documentsOf(yaml, text).map(({ errors, contents }) => errors[0] ?? asWritten(yaml, contents));
  if (!isDeepStrictEqual(found, expected)) {
    throw new WritError('invalid', 'the value cannot be set there without rewriting the text around it');
  }
  return { text, matches: targets.length };
}

/** A node's data with each alias left as its name, since what an alias gives is meant to follow its anchor. */
function asWritten(yaml: Yaml, node: unknown): unknown {
  if (yaml.isSeq(node)) return node.items.map((item) => asWritten(yaml, item));
  if (yaml.isMap(node)) return Object.fromEntries(node.items.map(({ key, value }) => [key, asWritten(yaml, value)]));
  if (yaml.isAlias(node)) return Symbol.for(node.source);
  return yaml.isScalar(node) ? node.value : null;
}

/** Changes `data` in place, or gives a new map where there is none. */
function putAt(data: unknown, [step, ...rest]: Route, value: Json): unknown {
  if (step === undefined) return value;
  if (typeof data !== 'object' || data === null) return nest([step, ...rest], value);
  const member = putAt(valueAt(data as Json, [step]), rest, value);
  return Object.defineProperty(data, step, { value: member, enumerable: true, writable: true, configurable: true });
}

function documentsOf(yaml: Yaml, source: string): Document.Parsed[] {
  const trees = yaml.parseAllDocuments(source, { logLevel: 'error', keepSourceTokens: true });
  return trees.length > 0 ? trees : [yaml.parseDocument(source)];
}

function parse(yaml: Yaml, source: string): { tree: Document.Parsed; data: Json }[] {
  return documentsOf(yaml, source).map((tree) => {
    try {
      if (tree.errors[0]) throw tree.errors[0];
      return { tree, data: tree.toJS() };
    } catch (cause) {
      const [words] = (cause as Error).message.split(/:?\n/);
      throw new WritError('invalid', `it is not valid YAML (${words})`, { cause });
    }
  });
}

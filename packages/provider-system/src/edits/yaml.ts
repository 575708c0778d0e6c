import { canonicalJson, type Json, WritError } from '@writ/kernel';
import type { Document } from 'yaml';
import type { Edited } from './batch.ts';
import { type Assignment, type Route, routesTo, valueAt } from './key.ts';
import { applySplices } from './layout.ts';
import { spliceYaml, type Yaml } from './yaml-splice.ts';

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

function assign(yaml: Yaml, source: string, targets: readonly Target[], value: Json): Edited {
  const differs = (documents: ReturnType<typeof parse>) => (target: Target) => {
    const found = valueAt(documents[target.document]?.data, target.route);
    return found === undefined || canonicalJson(found) !== canonicalJson(value);
  };
  const before = parse(yaml, source);
  const splices = before.flatMap(({ tree }, index) =>
    targets
      .filter((target) => target.document === index)
      .filter(differs(before))
      .flatMap(({ route }) => spliceYaml({ yaml, source }, tree, route, value)),
  );
  const text = applySplices(source, splices);
  const isValid = yaml.parseAllDocuments(text).every((tree) => tree.errors.length === 0);
  if (!isValid || targets.some(differs(parse(yaml, text)))) {
    throw new WritError('invalid', 'the value cannot be set there without rewriting the text around it');
  }
  return { text, matches: targets.length };
}

function parse(yaml: Yaml, source: string): { tree: Document.Parsed; data: Json }[] {
  const trees = yaml.parseAllDocuments(source, { logLevel: 'error' });
  return (trees.length > 0 ? trees : [yaml.parseDocument(source)]).map((tree) => {
    try {
      if (tree.errors[0]) throw tree.errors[0];
      return { tree, data: tree.toJS() };
    } catch (cause) {
      const [words] = (cause as Error).message.split(/:?\n/);
      throw new WritError('invalid', `it is not valid YAML (${words})`, { cause });
    }
  });
}

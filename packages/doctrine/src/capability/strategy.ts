import type { JsonObject } from '@writ/kernel';
import { unwrap } from '../expression/template.ts';
import { entriesOf, itemsOf, type Tree, toValue } from '../yaml/tree.ts';
import { type Draft, siteOf, treeOf } from './draft.ts';
import type { StepKeys } from './model.ts';
import { readExpression } from './reader.ts';

/** Reads `strategy`, and gives the names that it adds for the children. */
export function readStrategy(draft: Draft): {
  readonly strategy?: StepKeys['strategy'];
  readonly binds: readonly string[];
} {
  const written = draft.written.strategy;
  if (written === undefined) return { binds: draft.tree.entries.has('strategy') ? ['previous'] : [] };
  const tree = treeOf(draft, 'strategy');
  const name = typeof written === 'string' ? written : written.name;
  const given = entriesOf(tree).filter(([key]) => key !== 'name');
  const options: JsonObject = Object.fromEntries(given.map(([key, { value }]) => [key, toValue(value, 'json')]));
  const known = draft.reader.strategy?.(name, options);
  const binds = [...(name === 'sequential' || name === 'graph' ? [] : ['previous']), ...(known?.binds ?? [])];
  for (const expression of known?.expressions ?? []) {
    readExpression(siteOf(draft, 'strategy', ...binds), unwrap(expression), findText(tree, expression) ?? tree);
  }
  return { strategy: { name, options }, binds };
}

function findText(tree: Tree, text: string): Tree | undefined {
  if (tree.kind === 'scalar') return unwrap(tree.text) === unwrap(text) ? tree : undefined;
  const children = [...itemsOf(tree), ...entriesOf(tree).map(([, { value }]) => value)];
  return children.map((child) => findText(child, text)).find(Boolean);
}

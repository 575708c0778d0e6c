import { didYouMean } from '@writ/kernel';
import type { Source } from '../source/source.ts';
import type { Mapping, Tree } from '../yaml/tree.ts';
import { suggestKey, validate } from '../yaml/validate.ts';
import { type Key, STEP_KEYS, stepList, type Written } from './keys.ts';

/** Checks each key of a map by itself, and gives the valid ones. */
export function readKeys<Table extends Record<string, Key>>(
  source: Source,
  tree: Mapping,
  table: Table,
): Written<Table> {
  const written: Record<string, unknown> = {};
  for (const [name, entry] of tree.entries) {
    const key = Object.hasOwn(table, name) ? table[name] : undefined;
    if (!key) {
      if (CHOSEN_BY_PROVIDER.has(name)) {
        const message = `"${name}" cannot be chosen: the provider decides how each operation is carried out`;
        source.report(entry.key, message, 'Remove this key.');
      } else source.report(entry.key, `unknown key "${name}"`, hintFor(name, Object.keys(table)));
      continue;
    }
    const value = validate(
      source,
      isReadLater(name, key, entry.value) ? outline(entry.value) : entry.value,
      key.schema,
      [name],
    );
    if (value !== undefined) written[name] = value;
  }
  return written as Written<Table>;
}

const isReadLater = (name: string, key: Key, tree: Tree) =>
  key.schema === stepList || (name === 'inputs' && tree.kind === 'mapping');

/** A list or map with just enough left in it to check its shape. */
function outline(tree: Tree): Tree {
  if (tree.kind === 'mapping') return { ...tree, entries: new Map() };
  return tree.kind === 'sequence' ? { ...tree, items: tree.items.slice(0, 1).map(outline) } : tree;
}

const CHOSEN_BY_PROVIDER = new Set(['transport', 'engine', 'protocol', 'via', 'backend', 'executor']);

/** What similar tools call Writ's keys. */
const OTHER_NAMES = new Map(
  Object.entries({
    name: 'id',
    when: 'if',
    condition: 'if',
    command: 'run',
    cmd: 'run',
    shell: 'script',
    dependsOn: 'needs',
    depends_on: 'needs',
    foreach: 'for',
    forEach: 'for',
    matrix: 'for',
    retries: 'retry',
    sleep: 'wait',
    jobs: 'steps',
    tasks: 'steps',
    'working-directory': 'cwd',
    'timeout-minutes': 'timeout',
  }),
);

function hintFor(name: string, known: readonly string[]): string | undefined {
  const isStep = known.includes('id');
  if (!isStep && name === 'name') return 'A capability is named after its file.';
  const suggestion = didYouMean(OTHER_NAMES.get(name) ?? name, known);
  if (suggestion || isStep) return suggestion ?? 'For every key of a step, see: writ schema';
  return Object.hasOwn(STEP_KEYS, name) ? 'It belongs on a step, under `steps`.' : suggestKey(name, known);
}

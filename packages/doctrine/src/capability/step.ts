import type { Json } from '@writ/kernel';
import { parseTemplate, soleExpression } from '../expression/template.ts';
import { itemsOf, type Mapping, type Tree, toValue } from '../yaml/tree.ts';
import { describeTree } from '../yaml/validate.ts';
import { readControl } from './control.ts';
import { type Draft, pick, positionsOf, siteOf, treeOf } from './draft.ts';
import { type Key, KINDS, STEP_KEYS, type StepKind } from './keys.ts';
import { LEAVES } from './leaves.ts';
import type { Step, StepKeys } from './model.ts';
import { type Reader, readTemplate, readTemplates } from './reader.ts';
import { RESERVED_NAMES, type Scope, withNames } from './scope.ts';
import { readStrategy } from './strategy.ts';
import { readKeys } from './written.ts';

export function readSteps(reader: Reader, list: Tree, scope: Scope): Step[] {
  return itemsOf(list).map((tree) => {
    if (tree.kind === 'mapping') return readStep(reader, tree, scope);
    if (tree.kind === 'sequence' || !tree.misread) {
      reader.source.report(
        tree,
        `a step must be a map, not ${describeTree(tree)}`,
        'For a program, write run: npm test.',
      );
    }
    return { kind: 'broken', position: reader.source.locate(tree), at: {}, references: [] };
  });
}

function readStep(reader: Reader, tree: Mapping, scope: Scope): Step {
  const outer: Draft = { reader, tree, scope, written: readKeys(reader.source, tree, STEP_KEYS), references: [] };
  declare(outer);
  const kind = kindOf(outer);
  const items = readItems(outer);
  const draft = tree.entries.has('for') ? { ...outer, scope: itemScope(outer) } : outer;
  const keys = { position: reader.source.locate(tree), at: positionsOf(draft), references: draft.references };
  const common = { ...keys, ...items, ...readControl(draft) };
  const { inner, compound } = readCompound(draft);
  // Children are read even under a broken step, so that their ids count as declared.
  const body = tree.entries.has('steps') ? readChildren(inner, 'output') : undefined;
  const leaf = kind && kind !== 'steps' ? LEAVES[kind](inner) : undefined;
  return { ...common, ...compound, ...((kind === 'steps' ? body : leaf) ?? { kind: 'broken' }) };
}

/** The keys of a compound or a `for`, and the draft under which its children are read. */
export function readCompound(draft: Draft): { readonly inner: Draft; readonly compound: Partial<StepKeys> } {
  const { strategy, binds } = readStrategy(draft);
  const handlers = (key: 'onFailure' | 'finally') =>
    draft.written[key] && { [key]: readSteps(draft.reader, treeOf(draft, key), withNames(draft.scope, 'error')) };
  return {
    inner: binds.length > 0 ? { ...draft, scope: withNames(draft.scope, ...binds) } : draft,
    compound: {
      ...(strategy && { strategy }),
      ...pick(draft, 'completion', 'counts', 'failFast', 'rollback'),
      ...handlers('onFailure'),
      ...handlers('finally'),
    },
  };
}

export function readChildren(draft: Draft, outputKey: string): { kind: 'steps'; steps: Step[]; output?: Json } {
  const steps = readSteps(draft.reader, treeOf(draft, 'steps'), draft.scope);
  const output = draft.tree.entries.get(outputKey)?.value;
  if (output) readTemplates(siteOf(draft, outputKey), output);
  return { kind: 'steps', steps, ...(output && { output: toValue(output, 'exact') }) };
}

function declare(draft: Draft): void {
  const { id } = draft.written;
  if (id === undefined) return;
  const { source } = draft.reader;
  const [here, other] = [treeOf(draft, 'id'), draft.scope.declared.get(id)];
  draft.scope.declared.set(id, here);
  draft.scope.ids.at(-1)?.add(id);
  if (!other) return;
  const [first, second] = other.start < here.start ? [other, here] : [here, other];
  source.report(second, `duplicate id "${id}"`, `It is first on line ${source.locate(first).line}. Rename one.`);
}

const TABLE: Readonly<Record<string, Key>> = STEP_KEYS;

/** Which one thing the step does. Keys that do not go with that are reported. */
function kindOf({ reader: { source }, tree }: Draft): StepKind | undefined {
  const kinds = KINDS.filter((kind) => tree.entries.has(kind));
  const [kind, second] = kinds;
  if (second) {
    const hint = 'Start each step with "- ".';
    source.report(
      tree,
      `a step does one thing, and this one has ${kinds.map((each) => `"${each}"`).join(' and ')}`,
      hint,
    );
    return undefined;
  }
  if (!kind) {
    const misspelled = [...tree.entries.keys()].some((name) => !Object.hasOwn(TABLE, name));
    if (!misspelled) source.report(tree, 'this step does nothing', `Give it one of ${KINDS.join(', ')}.`);
    return undefined;
  }
  for (const [name, { key }] of tree.entries) {
    const beside = TABLE[name]?.beside ?? [];
    if (beside.length === 0 || beside.some((other) => tree.entries.has(other))) continue;
    const message = `"${name}" belongs only on a step with ${beside.map((other) => `"${other}"`).join(' or ')}`;
    source.report(key, message, MISPLACED.get(name));
  }
  return kind;
}

const MISPLACED = new Map(
  Object.entries({
    attempts: 'To try any step again, write retry: {attempts: 3}.',
    args: 'A program takes its arguments in `run` itself, and a capability takes `with`.',
    gates: 'To judge a tree, add a step with `gate`.',
    onFailure: 'Put this step inside `steps`, and the handler beside that.',
    finally: 'Put this step inside `steps`, and the handler beside that.',
  }),
);

function readItems(draft: Draft): Pick<StepKeys, 'for'> {
  const items = draft.written.for;
  if (items === undefined) return {};
  const [site, tree, { source }] = [siteOf(draft, 'for'), treeOf(draft, 'for'), draft.reader];
  if (typeof items !== 'string') readTemplates(site, tree);
  else {
    const parts = source.attempt(tree, () => parseTemplate(items));
    if (parts && soleExpression(parts) !== undefined) readTemplate(site, items, tree, 'list');
    else if (parts)
      source.report(tree, '"for" must be a list or one whole template', 'Write [a, b] or ${inputs.list}.');
  }
  return { for: items as Json };
}

function itemScope(draft: Draft): Scope {
  const { as = 'item' } = draft.written;
  if (RESERVED_NAMES.includes(as) || as.includes('-')) {
    const hint = 'Choose a name without a hyphen that expressions do not already have.';
    draft.reader.source.report(treeOf(draft, 'as'), `an item cannot be called "${as}"`, hint);
  }
  return { ...withNames(draft.scope, ...new Set([as, 'item', 'index'])), ids: [...draft.scope.ids, new Set()] };
}

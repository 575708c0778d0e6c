import type { ErrorData, Json } from '@writ/kernel';
import { readInputs } from '../inputs/declare.ts';
import type { Inputs } from '../inputs/model.ts';
import { firstParagraph } from '../markdown/prose.ts';
import { openSource } from '../source/source.ts';
import { parseYaml } from '../yaml/parse.ts';
import { childOf, entriesOf, type Mapping } from '../yaml/tree.ts';
import { describeTree, validate } from '../yaml/validate.ts';
import { findBlock } from './block.ts';
import { type Draft, positionsOf, siteOf, treeOf } from './draft.ts';
import { stepList, TOP_KEYS } from './keys.ts';
import type { Capability, Gate, Step } from './model.ts';
import { type Reader, readTemplates, type StrategyLookup } from './reader.ts';
import type { Scope } from './scope.ts';
import { readChildren, readCompound, readSteps } from './step.ts';
import { readKeys } from './written.ts';

export interface ParseOptions {
  /** Its ending tells Markdown from YAML. With any other ending the text decides. */
  readonly file: string;
  readonly strategy?: StrategyLookup | undefined;
}

/** Reads a capability and reports every problem in it. With problems, `capability` is partial and must not be run. */
export function parseCapability(
  content: string | Uint8Array,
  { file, strategy }: ParseOptions,
): { capability?: Capability; problems: ErrorData[] } {
  const source = openSource(content, file);
  const block = findBlock(source);
  const tree = block && parseYaml(source, block.yaml);
  if (tree?.kind !== 'mapping') {
    if (tree) source.report(tree, `a capability must be a map with "steps", not ${describeTree(tree)}`, STEPS_HINT);
    return { problems: source.problems() };
  }
  const other = OTHER_FILES.find(({ name }) => name.test(file) && !tree.entries.has('steps'));
  if (other) {
    source.report({ start: 0, end: 0 }, `${file} is ${other.is}, and not a capability`, other.hint);
    return { problems: source.problems() };
  }
  const reader: Reader = { source, strategy, privileged: ['secrets'], deferred: [] };
  const capability = readCapability(reader, tree, block?.prose);
  return { capability, problems: finish(reader) };
}

/** Checks steps that arrive as data, as a file's would be. They can read the `visible` ids, and never `secrets`. */
export function parseSteps(
  steps: Json,
  { file, strategy, inputs, visible }: ParseOptions & { readonly inputs: Inputs; readonly visible: readonly string[] },
): { steps: Step[]; problems: ErrorData[] } {
  const source = openSource(JSON.stringify(steps, null, 2), file);
  const reader: Reader = { source, strategy, privileged: [], deferred: [] };
  const tree = parseYaml(source);
  const scope = topScope(inputs, visible);
  const read = tree && validate(source, tree, stepList, ['steps']) ? readSteps(reader, tree, scope) : [];
  for (const id of visible) {
    const span = scope.declared.get(id);
    if (span) source.report(span, `duplicate id "${id}"`, 'The capability already has a step with this id.');
  }
  return { steps: read, problems: finish(reader) };
}

const STEPS_HINT = 'Write steps: and below it a list, such as - run: npm test.';

/** What is easily given in a capability's place, as by `writ validate *.yaml`. */
const OTHER_FILES = [
  { name: /(?:^|[\\/])writ\.yaml$/, is: 'a charter', hint: 'To check it: writ config validate' },
  { name: /\.test\.ya?ml$/, is: 'a file of test cases', hint: 'To run them: writ test' },
];

function topScope(inputs: Inputs, visible: readonly string[] = []): Scope {
  return { inputs, names: ['inputs', 'steps', 'vars', 'run'], ids: [new Set(visible)], declared: new Map() };
}

function finish({ source, deferred }: Reader): ErrorData[] {
  for (const check of deferred) if (!source.isFull()) check();
  return source.problems();
}

function readCapability(reader: Reader, tree: Mapping, prose: string | undefined): Capability {
  const { source } = reader;
  const written = readKeys(source, tree, TOP_KEYS);
  const { description = prose && firstParagraph(prose), lanes, topology, budget, lock } = written;
  if (!tree.entries.has('steps')) source.report(tree, 'a capability needs "steps"', STEPS_HINT);
  const inputs = readInputs(source, childOf(tree, 'inputs'));
  const { strategy, completion, counts, failFast, rollback, onFailure, finally: last } = written;
  const compoundKeys = { strategy, completion, counts, failFast, rollback, onFailure, finally: last };
  const draft: Draft = { reader, tree, written: compoundKeys, scope: topScope(inputs), references: [] };
  const { inner, compound } = readCompound(draft);
  const keys = { position: source.locate(tree), at: positionsOf(draft), references: draft.references };
  if (lock) {
    const scope = { ...draft.scope, names: ['inputs'] };
    readTemplates({ ...siteOf(draft, 'lock'), scope, references: [] }, treeOf(draft, 'lock'));
  }
  return {
    name: source.file.replace(/^.*[/\\]/, '').replace(/\.(?:md|markdown|ya?ml|json)$/i, ''),
    file: source.file,
    ...(description && { description }),
    ...(prose && { prose }),
    inputs,
    body: { ...keys, ...compound, ...readChildren(inner, 'outputs') },
    gates: written.gates ?? Object.fromEntries(entriesOf(childOf(tree, 'gates')).map(([name]) => [name, BROKEN_GATE])),
    ...(lanes && { lanes }),
    ...(topology && { topology }),
    ...(budget && { budget }),
    ...(lock && { lock }),
  };
}

/** Keeps the name of a gate declared, so that its uses are not reported as well. */
const BROKEN_GATE: Gate = { argv: [], requires: [], protect: [], severity: 'blocking', allowEmpty: false };

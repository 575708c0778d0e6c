import { didYouMean, type ErrorData, nearest, type Position } from '@writ/kernel';
import type { Capability, Reference } from '../capability/model.ts';
import { sourceOf } from '../expression/syntax.ts';
import { openSource, type Source } from '../source/source.ts';
import type { Flow } from './flow.ts';
import { type FieldRead, shapeOfExpression } from './infer.ts';
import { type Form, fieldOf, withoutNull } from './shape.ts';

/** A field that an expression reads, and its value's shape does not name. */
export interface UnknownField {
  readonly problem: ErrorData;
  /** The value cannot have it. Otherwise its shape is open, and has a name that is nearly the same. */
  readonly isCertain: boolean;
}

const WORDS: Readonly<Record<string, string>> = {
  list: 'a list',
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
};
const MOST_LISTED = 15;

/** `contentOf` gives the file that a capability was read from. */
export function unknownFields(flow: Flow, contentOf: (capability: Capability) => string | Uint8Array): UnknownField[] {
  const found = new Map<string, UnknownField>();
  const sources = new Map<Capability, Source>();
  for (const { step, capability } of flow.steps) {
    // The references of one expression share their position.
    for (const reference of new Map(step.references.map((each) => [each.position, each])).values()) {
      shapeOfExpression(reference.expression, flow.namesAt(step, reference.key), (read) => {
        const fault = faultOf(read);
        if (!fault) return;
        const source = sources.get(capability) ?? openSource(contentOf(capability), capability.file);
        sources.set(capability, source);
        const { isCertain, ...words } = fault;
        const problem = { code: 'unknown_field', ...words, position: positionOf(read, reference, source) };
        found.set(JSON.stringify(problem), { problem, isCertain });
      });
    }
  }
  const files = [...sources.values()].map(({ file }) => file);
  const placeOf = ({ problem }: UnknownField) => problem.position as Position;
  return [...found.values()].sort((one, other) => {
    const [a, b] = [placeOf(one), placeOf(other)];
    return files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column;
  });
}

function faultOf({ node, from, name, isGuarded }: FieldRead) {
  const forms = withoutNull(from);
  const names = [...new Set(forms.flatMap((form) => (form.kind === 'map' ? [...form.fields.keys()] : [])))];
  if (forms.length === 0 || names.includes(name)) return undefined;
  const subject = sourceOf(node.args[0]);
  if (fieldOf(forms, name).length > 0) {
    const meant = nearMiss(name, names);
    const hint = `Did you mean "${meant}"? If not, write dyn(${subject}).`;
    return meant && { isCertain: false, message: `${subject} is not known to have a field "${name}"`, hint };
  }
  const suggestion = didYouMean(name, names);
  // To ask whether a value has a field is no mistake, unless the name looks like a slip.
  if (isGuarded && !nearMiss(name, names)) return undefined;
  const [{ kind }] = forms as [Form];
  if (forms.some((form) => form.kind === 'map')) {
    const listed = `${names.slice(0, MOST_LISTED).join(', ')}${names.length > MOST_LISTED ? ', …' : '.'}`;
    const hint = suggestion ?? (names.length > 0 ? `It has ${listed}` : 'It has no fields.');
    return { isCertain: true, message: `${subject} has no field "${name}"`, hint };
  }
  const message = `${subject} is ${WORDS[kind]}, so it has no field "${name}"`;
  return { isCertain: true, message, hint: hintFor(kind, subject, name) };
}

function hintFor(kind: Form['kind'], subject: string, name: string): string | undefined {
  if (kind !== 'list' && kind !== 'string') return undefined;
  if (name === 'length' || name === 'size') return `Write size(${subject}).`;
  return kind === 'list'
    ? `For one item, write ${subject}[0].${name}. For all, write ${subject}.map(x, x.${name}).`
    : `If it holds JSON, write fromJson(${subject}).${name}.`;
}

/** Stricter than a suggestion, since `merged_by` is as real as `merged_at`: one slip, or another way to join words. */
function nearMiss(name: string, names: readonly string[]): string | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[_-]/g, '');
  const letters = (text: string) => [...text].sort().join('');
  // Any two short names are one edit apart.
  const comparable = names.filter((each) => Math.min(each.length, name.length) > 2 || letters(each) === letters(name));
  return names.find((each) => plain(each) === plain(name)) ?? nearest(name, comparable, 1);
}

/** YAML may fold or escape an expression, so the name is found by how often it has come before. */
function positionOf({ node, name }: FieldRead, { position }: Reference, { text, locate }: Source): Position {
  let from = 0;
  for (let line = 1; line < position.line; line++) from = text.indexOf('\n', from) + 1;
  let start = from + position.column - 2;
  const times = node.input.slice(0, node.end).split(name).length - 1;
  for (let seen = 0; seen < times; seen++) {
    start = text.indexOf(name, seen === 0 ? start + 1 : start + name.length);
    if (start === -1) return position;
  }
  return times > 0 ? locate({ start, end: start + name.length }) : position;
}

import type { Action } from '../operations/action.ts';
import type { Condition, Step } from '../original/schema.ts';
import { literalOf, type Piece, readText, select, type Text, toExpression } from '../text/text.ts';
import { cannot } from '../text/words.ts';

/** What a step can refer to. Its own result is `output`, and only its `expect` can read that. */
export interface Scope {
  readonly inputs: ReadonlySet<string>;
  /** A step that could not be converted has no action. */
  readonly steps: ReadonlyMap<string, { readonly step: Step; readonly action: Action | undefined }>;
  readonly self?: string | undefined;
}

/** Expressions for one value of the original. `value` and `text` can be read only where `exists` holds. */
export interface Reference {
  readonly exists: string;
  readonly value: string;
  readonly text: string;
  readonly orNull: string;
}

export function textOf(written: string, scope: Scope): Text {
  return readText(written, (name): Piece => {
    if (name.startsWith('steps.')) return resolve(name, scope);
    if (!scope.inputs.has(name)) throw cannot(`there is no input "${name}"`, 'For a literal $, write $$.');
    return { value: `inputs${select(name)}`, text: `inputs${select(name)}` };
  });
}

/** Both `equals` and `not_equals` are false on a missing value. */
export function conditionOf({ ref, equals, not_equals, missing }: Condition, scope: Scope): string {
  const { exists, text } = resolve(ref, scope);
  const other = equals ?? not_equals;
  if (other === undefined) return missing ? `!(${exists})` : exists;
  const compared = textOf(other, scope);
  const isObservation = ref.endsWith('.observation') && !ref.includes('.outputs.');
  if (isObservation && !/^(PRESENT|ABSENT)$/.test(literalOf(compared) ?? 'PRESENT')) {
    throw cannot(`an observation is PRESENT or ABSENT, never "${other}"`);
  }
  return `${exists} && ${text} ${equals === undefined ? '!=' : '=='} ${toExpression(compared)}`;
}

/** A declared output, below the expression `result`. */
export function outputOf(result: string, action: Action | undefined, declared: { pointer: string; type?: string }) {
  const tokens = declared.pointer.split('/').slice(1);
  const written = tokens.map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
  const { root, keys } = action?.point?.(result, written) ?? { root: result, keys: written };
  const value = root + keys.map((key) => select(key)).join('');
  const maybe = root + keys.map((key) => select(key, '?')).join('');
  return {
    exists: keys.length > 0 ? `${maybe}.hasValue()` : `${result} != null`,
    value,
    text: `${/^(array|list|object)$/.test(declared.type ?? '') ? 'toJson' : 'string'}(${value})`,
    orNull: keys.length > 0 ? `${maybe}.orValue(null)` : `${result} == null ? null : ${root}`,
  } satisfies Reference;
}

function resolve(ref: string, { steps, self }: Scope): Omit<Reference, 'orNull'> {
  const [, id, name] = /^steps\.([^.]+)\.(?:observation|outputs\.(.+))$/s.exec(ref) ?? [];
  if (id === undefined) throw cannot(`"${ref}" is neither steps.ID.outputs.NAME nor steps.ID.observation`);
  const { step, action } = steps.get(id) ?? {};
  if (!step) throw cannot(`"${ref}" names no earlier step`);
  const result = id === self ? 'output' : `steps${select(id)}.output`;
  if (name === undefined) {
    if (action && !action.observes) throw cannot(`the step "${id}" makes no observation`);
    const value = `(${result} == null ? 'ABSENT' : 'PRESENT')`;
    return { exists: id === self ? 'true' : `steps${select(id)}.status == 'succeeded'`, value, text: value };
  }
  const declared = step.outputs && Object.hasOwn(step.outputs, name) ? step.outputs[name] : undefined;
  if (!declared) throw cannot(`the step "${id}" has no output "${name}"`);
  return outputOf(result, action, declared);
}

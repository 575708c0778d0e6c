import type { Undo } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import type { Rest } from '../api/api.ts';
import { given } from '../rest/requests.ts';
import { holds, narrow } from './compare.ts';
import type { Naming } from './row.ts';
import { EDITED, type Removal, reversal } from './undo.ts';

export interface Restorable<Params, Value> {
  subject(params: Params): string;
  read(params: Params, call: Rest): Promise<Value | null>;
  /** The fields that must hold, each named as its parameter is. One without a value is left alone. */
  wanted(params: Params): object;
  /** The value in the terms of `wanted`, where the forge reads it back in other terms than it takes. */
  comparable?(value: Value): object;
  write(params: Params, current: Value | null, call: Rest): Promise<Value>;
  /** How to take away one that `write` made. Without it, a new one stays. */
  remove?(params: Params, current: Value, call: Rest): Removal | Promise<Removal>;
}

/** `update` is the action that changes one which exists. */
export function undoEnsure<Params, Value extends object>(
  forge: Naming,
  { subject, read, wanted, comparable, write, remove }: Restorable<Params, Value>,
  update: string,
): Undo<Params, { value: Value | null }, 'rest'> {
  const fieldsOf = (value: Value, names: readonly string[]): JsonObject => {
    const all = given(comparable?.(value) ?? value);
    return Object.fromEntries(names.map((name) => [name, all[name] ?? null]));
  };
  const isSame = (a: JsonObject, b: JsonObject) => holds(a, b) && holds(b, a);

  async function removal(params: Params, made: Value, current: Value | null, call: Rest): Promise<Removal | null> {
    if (!current) return null;
    const names = ['id', ...Object.keys(wanted(params))];
    if (!isSame(fieldsOf(current, names), fieldsOf(made, names))) return EDITED;
    return remove?.(params, current, call) ?? { reason: 'removing it could lose what has been put in it' };
  }

  function restoring(params: Params, was: JsonObject, current: Value | null, call: Rest): Removal | null {
    if (!current) return { reason: 'it is no longer there' };
    const set = given(wanted(params));
    const changed = Object.keys(set).filter((name) => !holds(was[name], set[name] ?? null));
    const only = (fields: JsonObject) => Object.fromEntries(changed.map((name) => [name, fields[name] ?? null]));
    const now = fieldsOf(current, Object.keys(set));
    if (!holds(now, only(set))) return holds(now, narrow(only(was), only(set))) ? null : EDITED;
    const restored = Object.entries({ ...now, ...(narrow(only(was), only(set)) as JsonObject) })
      // An absent text is written as an empty one.
      .map(([name, value]) => [name, value ?? (typeof set[name] === 'string' ? '' : null)]);
    return { does: update, perform: () => write({ ...params, ...Object.fromEntries(restored) }, current, call) };
  }

  return {
    summary: `puts back what it changed${remove ? ', or removes what it made' : ''}`,
    async before(params, { call }) {
      const value = await read(params, call);
      return { fields: value && fieldsOf(value, Object.keys(given(wanted(params)))) };
    },
    async inspect({ params, output, before }, { call }) {
      const current = await read(params, call);
      const found = before.fields
        ? restoring(params, before.fields as JsonObject, current, call)
        : output.value && (await removal(params, output.value, current, call));
      return reversal(forge, subject(params), found);
    },
  };
}

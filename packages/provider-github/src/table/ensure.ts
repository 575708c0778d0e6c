import type { Change, Operation } from '@writ/engine-api';
import { isObject, type Json, type JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { given, type Rest } from '../rest/requests.ts';
import { landedIf, type Row, restOperation } from './row.ts';

type Described<Params> = Pick<
  Row<Params, unknown, 'rest'>,
  'name' | 'summary' | 'params' | 'positionals' | 'output' | 'does' | 'destroys'
>;

/** Something on GitHub that can be read and brought to a wanted state. */
interface Ensured<Params, Value> extends Described<Params> {
  subject(params: Params): string;
  read(params: Params, call: Rest): Promise<Value | null>;
  /** The fields that must hold. One without a value is left alone. */
  wanted(params: Params): object;
  /** The value in the terms of `wanted`, where GitHub reads it back in other terms than it takes. */
  comparable?(value: Value): object;
  /** The fields as text for a diff. Default: JSON. */
  show?(fields: JsonObject): string;
  write(params: Params, current: Value | null, call: Rest): Promise<Value>;
  /** GitHub would accept a second one, so a write that may be under way must settle before it is repeated. */
  readonly duplicable?: boolean;
}

export function ensureOperation<Params, Value extends object>(ensured: Ensured<Params, Value>): Operation {
  const { subject, read, wanted, comparable, show = asJson, write, duplicable, output, ...row } = ensured;

  async function compare(params: Params, call: Rest): Promise<{ value: Value | null; changes: Change[] }> {
    const value = await read(params, call);
    const fields = given(wanted(params));
    const actual = value && given(comparable?.(value) ?? value);
    if (actual && holds(actual, fields)) return { value, changes: [] };
    const before = actual && show(narrow(actual, fields) as JsonObject);
    return { value, changes: [{ subject: subject(params), before, after: show(fields) }] };
  }

  return restOperation<Params, { changed: boolean; value: Value | null }>({
    ...row,
    output: () => z.object({ changed: z.boolean(), value: output() }),
    effect: 'write',
    ensures: true,
    async preview(params, { call }) {
      const { value, changes } = await compare(params, call);
      return changes.length > 0 ? { changes } : { changes, output: { changed: false, value } };
    },
    async perform(params, { call }) {
      const { value, changes } = await compare(params, call);
      return changes.length > 0
        ? { changed: true, value: await write(params, value, call) }
        : { changed: false, value };
    },
    recovery: {
      rejectsDuplicates: !duplicable,
      // A write is begun only after `preview` found a difference, so its absence now is a change.
      async find(params, { call }) {
        const { value, changes } = await compare(params, call);
        return landedIf(changes.length === 0 && { changed: true, value });
      },
    },
  });
}

/** GitHub fills in defaults and keeps no order in lists, so neither counts as a difference. */
function holds(actual: Json | undefined, wanted: Json): boolean {
  if (Array.isArray(wanted)) {
    if (!Array.isArray(actual) || actual.length !== wanted.length) return false;
    const unmatched = [...actual];
    return wanted.every((item) => {
      const index = unmatched.findIndex((candidate) => holds(candidate, item));
      return index >= 0 && unmatched.splice(index, 1).length > 0;
    });
  }
  if (!isObject(wanted)) return (actual ?? '') === (wanted ?? '');
  return isObject(actual) && Object.entries(wanted).every(([name, value]) => holds(actual[name], value));
}

/** The part of `actual` that `wanted` speaks of, so that a diff shows only real differences. */
function narrow(actual: Json | undefined, wanted: Json): Json {
  if (holds(actual, wanted)) return wanted;
  if (!isObject(actual) || !isObject(wanted)) return actual ?? null;
  return Object.fromEntries(Object.entries(wanted).map(([name, value]) => [name, narrow(actual[name], value)]));
}

function asJson(fields: JsonObject): string {
  return `${JSON.stringify(fields, null, 2)}\n`;
}

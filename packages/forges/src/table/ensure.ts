import type { Change, Operation, Undo } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import * as z from 'zod';
import type { Rest } from '../api/api.ts';
import { given } from '../rest/requests.ts';
import { holds, narrow } from './compare.ts';
import { landedIf, type Naming, type Row, restOperation } from './row.ts';
import { type Restorable, undoEnsure } from './undo-ensure.ts';

type Described<Params> = Pick<
  Row<Params, unknown, 'rest'>,
  'name' | 'summary' | 'params' | 'positionals' | 'output' | 'does' | 'destroys'
>;

/** Something on a forge that can be read and brought to a wanted state. */
export interface Ensured<Params, Value> extends Described<Params>, Restorable<Params, Value> {
  /** The fields as text for a diff. Default: JSON. */
  show?(fields: JsonObject): string;
  /** Default: it gets its earlier fields back, or is removed if it was new. */
  readonly undo?: Undo<Params, { value: Value | null }, 'rest'>;
  /** The forge would accept a second one, so a write that may be under way must settle before it is repeated. */
  readonly duplicable?: boolean;
}

export function ensureOperation<Params, Value extends object>(
  forge: Naming,
  ensured: Ensured<Params, Value>,
): Operation {
  const { subject, read, wanted, comparable, show = asJson, write, remove: _, duplicable, output, ...row } = ensured;

  async function compare(params: Params, call: Rest): Promise<{ value: Value | null; changes: Change[] }> {
    const value = await read(params, call);
    const fields = given(wanted(params));
    const actual = value && given(comparable?.(value) ?? value);
    if (actual && holds(actual, fields)) return { value, changes: [] };
    const before = actual && show(narrow(actual, fields) as JsonObject);
    return { value, changes: [{ subject: subject(params), before, after: show(fields) }] };
  }

  return restOperation<Params, { changed: boolean; value: Value | null }>(forge, {
    ...row,
    output: () => z.object({ changed: z.boolean(), value: output() }),
    effect: 'write',
    ensures: true,
    undo: ensured.undo ?? undoEnsure(forge, ensured, row.does?.at(-1) ?? row.name),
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

function asJson(fields: JsonObject): string {
  return `${JSON.stringify(fields, null, 2)}\n`;
}

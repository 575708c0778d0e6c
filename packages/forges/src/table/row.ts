import { defineOperation, type Finding, type Operation, type Transport } from '@writ/engine-api';
import type * as z from 'zod';
import type { ForgeApi } from '../api/api.ts';

export type Naming = Pick<ForgeApi, 'action'>;

/** A written operation. Its schemas are built on first use, because every start of the CLI loads this table. */
export interface Row<Params, Output, T extends Transport>
  extends Omit<Operation<Params, Output, T>, 'params' | 'output' | 'transport' | 'why'> {
  params(): z.ZodType<Params>;
  output(): z.ZodType;
  /** The actions that it is made of, if it is not one by itself. */
  readonly does?: readonly string[];
  /** Why these parameters make it `destroy`, if they do. */
  destroys?(params: Params): string | undefined;
}

export function restOperation<Params, Output>(forge: Naming, row: Row<Params, Output, 'rest'>): Operation {
  return operation(forge, { transport: 'rest', why: 'The REST API has a route for it and needs no program.' }, row);
}

export function operation<Params, Output, T extends Transport>(
  { action }: Naming,
  via: { readonly transport: T; readonly why: string },
  { does, destroys, ...row }: Row<Params, Output, T>,
): Operation {
  const resource = (values: Params) => (row.resource ?? repoOf)(values)?.toLowerCase();
  return defineOperation<Params, Output, T>({
    reach(values) {
      const detail = destroys?.(values);
      const facts = { effect: detail ? 'destroy' : row.effect, resource: resource(values), detail } as const;
      const parts = does?.map((name) => action(name, facts));
      const actions = parts?.map((part) => ({ ...part, aliases: [...(part.aliases ?? []), row.name] }));
      return { actions: actions ?? [action(row.name, facts)] };
    },
    ...via,
    ...row,
    resource,
  });
}

export function landedIf<Output>(output: Output | null | undefined | false): Finding<Output> {
  return output ? { state: 'landed', output } : { state: 'absent' };
}

function repoOf(values: unknown): string | undefined {
  return (values as { repo?: string }).repo;
}

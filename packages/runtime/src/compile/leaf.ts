import type { PlanItem, Primitive, Work } from '@writ/engine-api';

/** What a rule makes of a step. */
export interface CompiledLeaf {
  readonly label: string;
  readonly work: Work;
  /** Makes it the first child of a compound that may start it again. The two are shown as one step. */
  readonly repeat?:
    | {
        readonly strategy: string;
        readonly attempts: number;
        readonly helper?: Primitive;
        /** Its worker keeps the step's time limit, so that waiting for a person does not count. */
        readonly timeoutMs?: number | undefined;
      }
    | undefined;
}

export function itemOf({ label, work, repeat }: CompiledLeaf, base: Pick<PlanItem, 'key' | 'position'>): PlanItem {
  const item = { kind: 'primitive', ...base, label, work } as const;
  if (!repeat) return item;
  const { strategy: name, attempts, helper, timeoutMs } = repeat;
  const children = [{ ...item, key: '1', timeoutMs }, ...(helper ? [helper] : [])];
  return {
    kind: 'compound',
    ...base,
    label,
    children,
    strategy: { name, options: { attempts }, steers: true },
    wraps: true,
  };
}

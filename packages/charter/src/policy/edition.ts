import type { Policy } from './model.ts';

/** Whether what edition 2 tightens holds. A floor can turn that on, and only the project what it loosens. */
export function tightens({ policy }: { readonly policy: Pick<Policy, 'edition' | 'floors'> }): boolean {
  return [policy, ...(policy.floors ?? [])].some(({ edition }) => edition === 2);
}

import type { Json } from '@writ/kernel';

export type Inputs = { readonly [name: string]: Input };

/** Required unless it has a default, which may be null. */
export type Input = {
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'list' | 'object';
  readonly description?: string;
  readonly default?: Json;
  readonly enum?: readonly Json[];
  readonly pattern?: string;
};

import type { Position } from '@writ/kernel';
import type { Mapping, Tree } from '../yaml/tree.ts';
import type { STEP_KEYS, Written } from './keys.ts';
import type { Reference } from './model.ts';
import { type Reader, readTemplates, type Site } from './reader.ts';
import type { Scope } from './scope.ts';

export type StepKey = keyof typeof STEP_KEYS;

/** A step that is being read. */
export interface Draft {
  readonly reader: Reader;
  readonly tree: Mapping;
  readonly written: Written<typeof STEP_KEYS>;
  readonly scope: Scope;
  readonly references: Reference[];
}

/** What is written for a key, or else the step itself. */
export const treeOf = ({ tree }: Draft, key: string): Tree => tree.entries.get(key)?.value ?? tree;

export function siteOf({ reader, references, scope }: Draft, key: string, ...names: readonly string[]): Site {
  return { reader, references, key, scope: names.length > 0 ? { ...scope, names: [...scope.names, ...names] } : scope };
}

/** The values of those of these keys that are written. */
export function pick<Key extends StepKey>({ written }: Draft, ...keys: Key[]): Pick<Draft['written'], Key> {
  const picked: Partial<Record<Key, unknown>> = {};
  for (const key of keys) if (written[key] !== undefined) picked[key] = written[key];
  return picked as Pick<Draft['written'], Key>;
}

/** `pick`, for keys whose values are templates, which it checks. */
export function pickTemplates<Key extends StepKey>(draft: Draft, ...keys: Key[]): Pick<Draft['written'], Key> {
  for (const key of keys) {
    if (draft.written[key] === undefined) continue;
    const privileged = key === 'env' || key === 'with' ? draft.reader.privileged : [];
    readTemplates(siteOf(draft, key, ...privileged), treeOf(draft, key));
  }
  return pick(draft, ...keys);
}

export function positionsOf({ reader, tree }: Draft): Record<string, Position> {
  return Object.fromEntries([...tree.entries].map(([key, { value }]) => [key, reader.source.locate(value)]));
}

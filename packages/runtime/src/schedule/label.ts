import { WritError } from '@writ/kernel';
import { asName } from '../model/state/names.ts';
import type { Scope } from '../model/state/scope.ts';
import { evaluated } from '../model/state/scope.ts';
import type { RunState } from '../model/state/state.ts';

/** A plain name such as `${inputs.repo}`. What an expression computes is left out, since it could spell a secret in a new way. */
const PLAIN_NAME = /(?<!\$)\$\{\s*((?!secrets\b)\w+(?:\.\w+|\[\d+\])*)\s*\}/g;

/** A step's label as it starts, with each short value in place of its template. */
export function labelAt(scope: Scope): string {
  const { item } = scope.node;
  // A script is never templated, and its label must not suggest that it was.
  if (item.kind === 'primitive' && item.work.type === 'operation' && item.label.startsWith('script '))
    return item.label;
  return item.label.replace(PLAIN_NAME, (template, name) => {
    if (holdsSecret(scope.state, name.split(/\W+/))) return template;
    try {
      return asName(evaluated(name, scope)) ?? template;
    } catch (error) {
      // The step itself will fail on it, or be skipped.
      if (error instanceof WritError) return template;
      throw error;
    }
  });
}

/** Whether the plan puts this name, a part of it, or something around it in the place of a secret. */
function holdsSecret({ start }: RunState, path: readonly string[]): boolean {
  return (start.secretSources ?? []).some((source) => source.every((key, at) => key === (path[at] ?? key)));
}

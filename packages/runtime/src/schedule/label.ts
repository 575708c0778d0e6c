import { WritError } from '@writ/kernel';
import { asName } from '../model/state/names.ts';
import type { Scope } from '../model/state/scope.ts';
import { evaluated } from '../model/state/scope.ts';

/** A plain name such as `${inputs.repo}`. Its value is in the journal already, so a label tells no secret by holding it. */
const PLAIN_NAME = /(?<!\$)\$\{\s*((?!secrets\b)\w+(?:\.\w+|\[\d+\])*)\s*\}/g;

/** A step's label as it starts, with each short value in place of its template. */
export function labelAt(scope: Scope): string {
  return scope.node.item.label.replace(PLAIN_NAME, (template, name) => {
    try {
      return asName(evaluated(name, scope)) ?? template;
    } catch (error) {
      // The step itself will fail on it, or be skipped.
      if (error instanceof WritError) return template;
      throw error;
    }
  });
}

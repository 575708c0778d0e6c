import { didYouMean, type ErrorData, invalid, type Json, type JsonObject, toErrorData } from '@writ/kernel';
import { convertInput } from './convert.ts';
import type { Inputs } from './model.ts';

/** A run's inputs: what was given, converted by declared type, and the defaults. Throws every problem as one `invalid`. */
export function resolveInputs(declared: Inputs, given: JsonObject): JsonObject {
  const problems: ErrorData[] = Object.keys(given)
    .filter((name) => !Object.hasOwn(declared, name))
    .map((name) => ({ code: 'invalid', message: `unknown input "${name}"`, hint: suggestInput(name, declared) }));
  const resolved: [string, Json][] = [];
  for (const [name, input] of Object.entries(declared)) {
    const value = Object.hasOwn(given, name) ? given[name] : undefined;
    try {
      if (value !== undefined) resolved.push([name, convertInput(input, value, `the input "${name}"`)]);
      else if (input.default !== undefined) resolved.push([name, input.default]);
      else {
        const message = `the input "${name}" is required${input.description ? ` (${input.description})` : ''}`;
        problems.push({ code: 'invalid', message, hint: `Give it as ${name}=VALUE.` });
      }
    } catch (error) {
      problems.push(toErrorData(error));
    }
  }
  if (problems.length > 0) throw invalid(problems);
  return Object.fromEntries(resolved);
}

export function suggestInput(name: string, declared: Inputs): string {
  const names = Object.keys(declared);
  return didYouMean(name, names) ?? (names.length ? `The inputs are ${names.join(', ')}.` : 'No inputs are declared.');
}

import type { CapabilityDescription, ErrorData, Json } from '@writ/sdk';
import { parseTyped } from '../parts/json.ts';
import { asText } from '../parts/text.tsx';

export type Input = CapabilityDescription['inputs'][string];
/** The fields that have been touched: text, or the ticked choices of a list. The others take their defaults. */
export type Draft = Readonly<Record<string, string | readonly string[]>>;

/** What an untouched field holds. */
export function initialOf({ type, enum: choices, default: given }: Input): Draft[string] {
  if (type === 'list' && choices) return Array.isArray(given) ? given.map(asText) : [];
  if (given === undefined || given === null) return '';
  const fitsLines = Array.isArray(given) && given.every((item) => typeof item === 'string' && /^[^\s[].*$/.test(item));
  return fitsLines ? given.join('\n') : asText(given);
}

/** Undefined leaves the input out. Text and lists can be empty, and any other field that is takes its default. It throws. */
export function readField(input: Input, typed: Draft[string]): Json | undefined {
  if (typeof typed !== 'string')
    return typed.map((text) => input.enum?.find((choice) => asText(choice) === text) ?? text);
  const canBeEmpty = input.type === 'list' || (input.type === 'string' && (input.enum?.includes('') ?? true));
  if (typed === '' && !(canBeEmpty && input.default !== null && input.default !== undefined)) return undefined;
  if (input.type === 'object' || (input.type === 'list' && /^\s*\[/.test(typed))) return parseTyped(typed);
  return input.type === 'list' ? typed.split('\n').filter((line) => line.trim() !== '') : typed;
}

/** The inputs to send, and the fields that cannot be read, in the words that Writ uses for its own refusals. */
export function readDraft(declared: CapabilityDescription['inputs'], draft: Draft) {
  const inputs: [string, Json][] = [];
  const problems: ErrorData[] = [];
  for (const [name, input] of Object.entries(declared)) {
    try {
      const value = Object.hasOwn(draft, name) ? readField(input, draft[name] ?? '') : undefined;
      if (value !== undefined) inputs.push([name, value]);
    } catch (fault) {
      const hint = input.type === 'list' ? 'A list that starts with [ is read as JSON.' : undefined;
      problems.push({ code: 'invalid', message: `the input "${name}" is not JSON: ${(fault as Error).message}`, hint });
    }
  }
  return { inputs: Object.fromEntries(inputs), problems };
}

export const fieldOf = ({ message }: ErrorData): string | undefined => /^the input "([^"]+)"/.exec(message)?.[1];

import type { Json } from '@writ/kernel';

const LONG_TEXT = 16 * 1024;

/** What JSON would make of a value. Text comes back from JSON as it was, so a long one at the top is not copied. */
export function asJson(given: unknown): Json {
  const isPlain = typeof given === 'object' && given?.constructor === Object && !('toJSON' in given);
  const texts = Object.entries(isPlain ? given : {}).filter(
    ([, text]) => typeof text === 'string' && text.length > LONG_TEXT,
  );
  if (!isPlain || texts.length === 0) return JSON.parse(JSON.stringify(given) ?? 'null');
  const rest = { ...given, ...Object.fromEntries(texts.map(([key]) => [key, ''])) };
  return { ...JSON.parse(JSON.stringify(rest)), ...Object.fromEntries(texts) };
}

import type { Json } from '@writ/sdk';

const TOKEN = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** JSON as a person typed it. A number that would not read back the same, such as 3.10, stays text. It throws. */
export function parseTyped(text: string): Json {
  JSON.parse(text);
  return JSON.parse(
    text.replace(TOKEN, (token) => (token[0] === '"' || String(Number(token)) === token ? token : `"${token}"`)),
  );
}

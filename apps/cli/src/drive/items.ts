import type { Json } from '@writ/sdk';

/** The outermost item of a `for` that a step lies in, such as `fleet[acme/api]`. Undefined for that item itself. */
export function itemAround(path: string): string | undefined {
  return /^(.*?\[[^\]]*\])\//.exec(path)?.[1];
}

/** The name of the outermost item, if that is what the path names. */
export function itemNamed(path: string): string | undefined {
  return /^[^[]*\[([^\]]*)\]$/.exec(path)?.[1];
}

/** The word in which an item's output says how it ended. */
export function stateOf(output: Json | undefined): string | undefined {
  const state = typeof output === 'object' && output !== null && 'state' in output ? output.state : undefined;
  return typeof state === 'string' ? state : undefined;
}

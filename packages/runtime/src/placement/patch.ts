import { markCut } from '@writ/kernel';
import type { RunContext } from '../model/context.ts';

/** In characters. */
const LONGEST_PATCH = 48 * 1024;

/** A patch for a person or an agent to read. It is masked before it is cut, since part of a secret would not be recognized. */
export function cutPatch(run: RunContext, patch: string): { text: string; isCut: boolean } {
  const text = run.credentials.secrets.mask(patch);
  if (text.length <= LONGEST_PATCH) return { text, isCut: false };
  const kept = text.slice(0, text.lastIndexOf('\n', LONGEST_PATCH) + 1);
  return { text: markCut(kept, Buffer.byteLength(text.slice(kept.length))), isCut: true };
}

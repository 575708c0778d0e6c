import * as z from 'zod';
import { namesHelper } from './spelling.ts';

const PLAIN = /^[^-\p{Cc}]\P{Cc}*$/u;
const NOT_IN_A_REF = /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|^[-+./]|\/\.|\.lock(\/|$)|[./]$|^$/u;

/** A commit or a range, in any of git's spellings. */
export const revision = z.string().regex(PLAIN, 'must name a commit, and cannot start with "-"');

export const refName = z.string().refine(isRefName, 'must be a valid branch or tag name');

/** A remote's name, a URL or a folder. */
export const location = z
  .string()
  .regex(PLAIN, 'must be a remote, a URL or a folder, and cannot start with "-"')
  .refine((text) => !text.startsWith('~'), 'cannot start with "~": write the folder out')
  .refine((text) => !namesHelper(text), 'must use https, http, ssh, git or file, not a remote helper');

export const path = z.string().regex(/^[^\0]+$/, 'must be a path');

export function isRefName(text: string): boolean {
  return !NOT_IN_A_REF.test(text);
}

/** The folder that an address names, as a list of none or one. A remote's name reads as a folder in the step's own. */
export function foldersOf(address: string): string[] {
  if (address.startsWith('file://')) return [percentDecoded(address.replace(/^file:\/\/[^/]*/, ''))];
  return /^[^/]*:/.test(address) ? [] : [address];
}

function percentDecoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** Keeps `*` and `:(magic)` in a path from meaning anything to git. */
export function literally(paths: readonly string[] = []): string[] {
  return paths.map((each) => `:(literal)${each}`);
}

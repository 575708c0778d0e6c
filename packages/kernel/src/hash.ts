import { hash } from 'node:crypto';
import { canonicalJson } from './json.ts';

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** The hash of a value, whatever the order of its keys. */
export function digest(value: unknown): string {
  return sha256(canonicalJson(value));
}

/** The hash of one entry in a chain. The first entry follows the empty string. */
export function chainHash(previous: string, body: string): string {
  return sha256(`${previous}\n${body}`);
}

import { readFileSync } from 'node:fs';

/** The text of one of the user's settings files, or none if it cannot be read. */
export function readIfThere(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch {
    return '';
  }
}

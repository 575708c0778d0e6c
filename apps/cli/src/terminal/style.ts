// Styled text carries marks that only this process can make. `printable` turns them into colour on the way out and
// shows every other control character as a symbol, so no renderer has to remember which text is untrusted.
const SEAL = `\uFDD0${Math.random().toString(36).slice(2)}`;
const MARK = new RegExp(`${SEAL}(\\d\\d)`, 'g');

/** Control characters other than tab and newline, and the characters that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu;

export type Style = (text: string) => string;

const style =
  (on: string, off: string): Style =>
  (text) =>
    text && `${SEAL}${on}${text}${SEAL}${off}`;

export const bold = style('01', '22');
export const dim = style('02', '22');
export const red = style('31', '39');
export const green = style('32', '39');
export const yellow = style('33', '39');
export const cyan = style('36', '39');

export function printable(text: string, colour: boolean): string {
  return text.replace(UNSAFE, symbolFor).replace(MARK, (_, code) => (colour ? `\x1b[${Number(code)}m` : ''));
}

/** JSON that is safe on a terminal and parses to the same value. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(UNSAFE, escaped);
}

/** Text at the even places, marks at the odd ones. */
export function splitAtMarks(text: string): string[] {
  return text.split(MARK).map((piece, index) => (index % 2 ? SEAL + piece : printable(piece, false)));
}

function symbolFor(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x20 ? String.fromCharCode(0x2400 + code) : escaped(character);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

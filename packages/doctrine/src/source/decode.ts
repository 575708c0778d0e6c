import { WritError } from '@writ/kernel';
import { LIMITS } from '../limits.ts';

/** A file's text, from UTF-8 or UTF-16, with no byte order mark and `\n` for every line ending. Throws `invalid`. */
export function decode(content: string | Uint8Array, file: string, mostBytes: number = LIMITS.fileBytes): string {
  if (Buffer.byteLength(content) > mostBytes) {
    throw new WritError('invalid', `${file} is larger than the limit of ${mostBytes / 1024 / 1024} MiB`);
  }
  const text = typeof content === 'string' ? content : fromBytes(content, file);
  if (text.includes('\0')) throw notText(file, text, text.indexOf('\0'));
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}

function fromBytes(bytes: Uint8Array, file: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    throw notText(file, text, text.indexOf('\uFFFD'));
  }
}

/**
 * The rule of YAML 1.2, section 5.2. The web's decoders go by the byte order mark alone,
 * and would refuse UTF-16 without one.
 */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

function notText(file: string, text: string, offset: number): WritError {
  const before = text.slice(0, offset);
  return new WritError('invalid', `${file} is not UTF-8 or UTF-16 text`, {
    hint: 'Save it as UTF-8.',
    position: { file, line: before.split('\n').length, column: offset - before.lastIndexOf('\n') },
  });
}

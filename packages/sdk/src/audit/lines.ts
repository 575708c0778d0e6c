import { createReadStream } from 'node:fs';
import { toErrorData, WritError } from '@writ/kernel';

export const MOST_CHARACTERS = 256 * 1024 * 1024;

/** The lines of a file of any size, without the empty ones. It is UTF-8, or UTF-16 with a byte order mark. */
export async function* linesOf(path: string, name: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let rest = '';
  try {
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder({ fffe: 'utf-16le', feff: 'utf-16be' }[chunk.toString('hex', 0, 2)]);
      const [first, ...others] = decoder.decode(chunk, { stream: true }).split('\n');
      const lines = [rest + first, ...others];
      rest = lines.pop() ?? '';
      if (rest.length > MOST_CHARACTERS) throw new Error('it has a line of more than 256 MiB');
      yield* lines.filter((line) => line.trim());
    }
  } catch (cause) {
    const why = Object(cause).code === 'ENOENT' ? 'there is no such file' : toErrorData(cause).message;
    throw new WritError('invalid', `${name} cannot be read: ${why}`, { cause });
  }
  if (rest.trim()) yield rest;
}

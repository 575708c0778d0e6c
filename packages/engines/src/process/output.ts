import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { markCut } from '@writ/kernel';

const KEPT_BYTES = 16 * 2 ** 20;

interface Output {
  readonly closed: Promise<void>;
  /** Stops reading, and gives what was kept. */
  finish(): string;
}

/** Reads a stream to its end, so that its writer never blocks, and keeps the start of it. */
export function capture(stream: Readable, onText: ((text: string) => void) | undefined): Output {
  const live = new StringDecoder();
  const chunks: Buffer[] = [];
  let size = 0;
  const tell = (text: string) => text && onText?.(text);

  stream.on('data', (chunk: Buffer) => {
    if (size < KEPT_BYTES) chunks.push(chunk.subarray(0, KEPT_BYTES - size));
    size += chunk.length;
    if (onText) tell(live.write(chunk));
  });
  return {
    closed: new Promise((resolve) => stream.once('end', resolve).once('close', resolve)),
    finish() {
      stream.destroy();
      tell(live.end());
      const kept = Buffer.concat(chunks);
      if (size <= KEPT_BYTES) return kept.toString();
      // The decoder holds back a character that the limit splits.
      const text = new StringDecoder().write(kept);
      return markCut(text, Math.max(size - Buffer.byteLength(text), size - KEPT_BYTES));
    },
  };
}

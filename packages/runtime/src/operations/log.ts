import { markCut } from '@writ/kernel';
import type { Step } from '../model/context.ts';
import { withholdSecrets } from '../secrets/output.ts';

type Stream = 'stdout' | 'stderr' | 'note';

export interface Log {
  write(stream: Stream, text: string): void;
  close(): void;
}

/** How much of one action's output is journaled, and how much of it in one event. In characters. */
const LIMIT = 16 * 1024 * 1024;
const CHUNK = 12 * 1024;

/** Journals output as it arrives. What may be the start of a secret is held back until the rest shows. */
export function openLog({ run, node }: Pick<Step, 'run' | 'node'>): Log {
  const held = new Map<Stream, string>();
  let [written, dropped] = [0, 0];
  const emit = (stream: Stream, text: string) =>
    text && run.record({ type: 'step.log', step: node.path, stream, text });
  const output = withholdSecrets<Stream>(run, node, (stream, text) => {
    for (let start = 0; start < text.length; start += CHUNK) {
      const pending = (held.get(stream) ?? '') + text.slice(start, start + CHUNK);
      const safe = run.credentials.secrets.safeLength(pending);
      const whole = /[\uD800-\uDBFF]/.test(pending.charAt(safe - 1)) ? safe - 1 : safe;
      emit(stream, pending.slice(0, whole));
      held.set(stream, pending.slice(whole));
    }
  });
  return {
    write(stream, text) {
      if (written > LIMIT) {
        dropped += Buffer.byteLength(text);
        return;
      }
      written += text.length;
      output.write(stream, text);
    },
    close() {
      output.end();
      if (dropped > 0) emit('note', markCut('', dropped));
      else for (const [stream, text] of held) emit(stream, text);
      held.clear();
    },
  };
}

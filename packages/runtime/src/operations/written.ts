import type { FileRequest } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';
import type { Step } from '../model/context.ts';
import { note } from '../model/notes.ts';

/** Notes the hash of each file that was written, for the run's receipt. */
export function noteWritten(step: Step, request: FileRequest): void {
  if (request.kind !== 'write') return;
  const { secrets } = step.run.credentials;
  // The hash of a file that holds a short secret could give it away.
  const holdsSecret = (bytes: Uint8Array) => {
    const text = secrets.isEmpty?.() ? '' : Buffer.from(bytes).toString();
    return secrets.mask(text) !== text;
  };
  const files = request.files.filter(({ bytes }) => !holdsSecret(bytes));
  if (files.length > 0)
    note(
      step,
      'written',
      files.map(({ path, bytes }) => ({ path, sha256: sha256(bytes) })),
    );
}

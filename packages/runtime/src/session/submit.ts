import { createSecrets } from '@writ/kernel';
import { joinQueue } from '../drive/locks.ts';
import { createOutputs } from '../journal/outputs/outputs.ts';
import { createWriter } from '../journal/writer.ts';
import type { Parts } from '../model/parts.ts';
import { initialState } from '../model/state/fold.ts';
import { createLearned } from '../secrets/learned.ts';
import { withVault } from '../secrets/vault.ts';
import { firstEvent, type NewRun } from './start.ts';

/**
 * Journals a run for another process to begin, loading no credential. It owns the run until `handOver` is done.
 * Only for Writ's own packages.
 */
export async function submitRun(parts: Parts, request: NewRun, handOver: (run: string) => Promise<void>) {
  const secrets = createSecrets();
  const learned = createLearned(secrets, request.charter);
  const start = await firstEvent(parts, request, learned);
  const store = await parts.store();
  const journal = await withVault(await store.create(start.run), parts, start.run, { learned });
  try {
    const outputs = createOutputs(store, secrets.unseal);
    const writer = createWriter(journal, { state: initialState(start), secrets, outputs, onStored() {} });
    writer.add(start);
    await writer.flush({ sync: true });
    // Workers take runs in any order, and a queue keeps the order of arrival.
    if (start.queue !== undefined) await joinQueue(store, start);
    await handOver(start.run);
    return start.run;
  } finally {
    await journal.release();
  }
}

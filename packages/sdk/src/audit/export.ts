import { createHash } from 'node:crypto';
import { canonicalJson, type JsonObject } from '@writ/kernel';
import { allRuns, pages } from '@writ/runtime';
import { blobsOf, signingKey } from '@writ/runtime/internal';
import type { Assembly } from '../assembly/assembly.ts';
import { findRun } from '../runs/lookup.ts';
import { signStatement } from './dsse.ts';

export const EXPORT_TYPE = 'urn:writ:export:v1';

/** Hashes what the records say, and not their bytes, so that other line endings or escapes do no harm. */
export function recordHasher() {
  const hash = createHash('sha256');
  return {
    add: (record: JsonObject) => void hash.update(`${canonicalJson(record)}\n`),
    digest: () => hash.digest('hex'),
  };
}

/** The records, and then one that signs them all. */
export async function* signedExport(assembly: Assembly, run: string | undefined): AsyncGenerator<JsonObject> {
  const parts = assembly.ownParts();
  const key = await signingKey(parts);
  const hasher = recordHasher();
  let isFirst = true;
  for await (const stored of storedRecords(assembly, run)) {
    // It tells an export that was cut short from one that an earlier version wrote, with no signature.
    const record = isFirst ? { ...stored, signed: true } : stored;
    isFirst = false;
    hasher.add(record);
    yield record;
  }
  const hash = hasher.digest();
  const signed = signStatement(key, {
    subject: [{ name: 'records', digest: { sha256: hash } }],
    predicateType: EXPORT_TYPE,
    predicate: { exportedAt: new Date(parts.clock.now()).toISOString() },
  });
  yield { kind: 'signature', hash, body: JSON.stringify(signed) };
}

async function* storedRecords(assembly: Assembly, run: string | undefined): AsyncGenerator<JsonObject> {
  const store = await assembly.store();
  const runs = run === undefined ? allRuns(store) : [await findRun(assembly, run)];
  for await (const page of run === undefined ? pages((range) => store.ledger(range)) : []) {
    for (const entry of page) yield { kind: 'ledger', ...entry };
  }
  const exported = new Set<string>();
  for await (const { id } of runs) {
    for await (const page of pages((range) => store.entries(id, range))) {
      for (const entry of page) {
        yield { kind: 'event', run: id, ...entry };
        for (const { hash } of blobsOf(JSON.parse(entry.body))) {
          if (!exported.has(hash)) yield { kind: 'value', hash, body: (await store.blob(hash)) ?? null };
          exported.add(hash);
        }
      }
    }
  }
}

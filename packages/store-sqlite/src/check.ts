import { sha256, toErrorData } from '@writ/kernel';
import type { Database } from './database.ts';
import type { Lengths } from './lengths.ts';

/** Each kind of damage that shows without reading an event. A file too damaged to search is itself a finding. */
export function findDamage(db: Database, lengths: Lengths): string[] {
  const findings: string[] = [];
  try {
    for (const search of [corruption, strayEntries, alteredBlobs, lostEntries])
      for (const each of search(db, lengths)) findings.push(each);
  } catch (error) {
    findings.push(`the store ${db.file} cannot be read: ${toErrorData(error).message}`);
  }
  return findings;
}

function* corruption(db: Database): Iterable<string> {
  for (const { integrity_check: found } of db.all<{ integrity_check: string }>('PRAGMA integrity_check')) {
    if (found !== 'ok') yield `the store ${db.file} is corrupt: ${found}`;
  }
}

function* strayEntries(db: Database): Iterable<string> {
  const sql = 'SELECT run FROM (SELECT DISTINCT run FROM entries) WHERE run NOT IN (SELECT id FROM runs)';
  for (const { run } of db.all<{ run: string }>(sql)) yield `run ${run} has entries, and is not in the list of runs`;
}

function* alteredBlobs(db: Database): Iterable<string> {
  const sql = 'SELECT hash, CAST(text AS BLOB) AS bytes FROM blobs';
  for (const { hash, bytes } of db.each<{ hash: string; bytes: Uint8Array }>(sql)) {
    if (sha256(bytes) !== hash) yield `the value stored as ${hash} does not match its hash`;
  }
}

function* lostEntries(db: Database, lengths: Lengths): Iterable<string> {
  for (const run of lengths.runs()) {
    // In this order, since a live run may grow in between.
    const known = lengths.get(run) ?? 0;
    const left = db.get<{ seq: number | null }>('SELECT max(seq) AS seq FROM entries WHERE run = ?', run)?.seq ?? 0;
    if (left < known) yield `run ${run} has ${left} events, and ${lengths.fileOf(run)} says that it had ${known}`;
  }
}

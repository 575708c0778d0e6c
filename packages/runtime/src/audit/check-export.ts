import type { LedgerLine } from '@writ/engine-api';
import { type JsonObject, sha256 } from '@writ/kernel';
import { follows } from '../journal/chain.ts';
import { blobsOf, decode } from '../journal/codec.ts';
import type { AuditReport } from '../model/views.ts';

type Link = { readonly seq: number; readonly hash: string };
type Chain = { last: Link; pruned?: readonly string[]; readonly uses: (Link & { readonly field: string })[] };

/** Checks the chains and values of an export as `verify` checks those of a store. Only for Writ's own packages. */
export async function checkExport(records: AsyncIterable<JsonObject>, head?: string): Promise<AuditReport> {
  const problems: string[] = [];
  const chains = new Map<string, Chain>();
  const values = new Set<string>();
  /** The ledger comes first. Each of its lines waits here for its event. */
  const bound = new Map<string, LedgerLine>();
  let ledger: Link = { seq: 0, hash: '' };
  let [events, holdsHead] = [0, head === undefined];

  for await (const record of records) {
    const [run, body] = [String(record.run), String(record.body)];
    const entry = { seq: Number(record.seq), hash: String(record.hash), body };
    if (record.kind === 'value' && sha256(body) === entry.hash) values.add(entry.hash);
    if (record.kind === 'value' && record.body !== null && !values.has(entry.hash))
      problems.push(`the value ${entry.hash} was changed`);
    if (record.kind === 'ledger') {
      const line: LedgerLine | undefined = follows(entry, ledger) ? JSON.parse(body) : undefined;
      if (line) bound.set(`${line.run} ${line.seq}`, line);
      else problems.push(`ledger line ${entry.seq} was changed, or a line before it was removed`);
      holdsHead ||= entry.hash === head;
      ledger = entry;
    }
    if (record.kind !== 'event') continue;
    events++;
    const chain = chains.get(run) ?? { last: { seq: 0, hash: run }, uses: [] };
    chains.set(run, chain);
    const event = follows(entry, chain.last) ? decode(body) : undefined;
    chain.last = { seq: entry.seq, hash: entry.hash };
    if (!event) problems.push(`run ${run}: event ${entry.seq} was changed, or one before it was removed or moved`);
    if (event?.type === 'run.pruned') chain.pruned = event.fields;
    for (const { field, hash } of blobsOf(event)) chain.uses.push({ seq: entry.seq, hash, field });
    if (bound.get(`${run} ${entry.seq}`)?.hash === entry.hash) bound.delete(`${run} ${entry.seq}`);
  }

  for (const { run, seq } of bound.values())
    problems.push(`run ${run}: event ${seq} is missing, or differs from the ledger`);
  for (const [run, { uses, pruned }] of chains) {
    const lost = uses.filter(({ hash, field }) => !values.has(hash) && !pruned?.includes(field));
    for (const { seq } of lost) problems.push(`run ${run}: a value of event ${seq} was changed or removed`);
  }
  if (!holdsHead) problems.push(`the ledger does not hold the head ${head}: its tail was cut, or it was rewritten`);
  return { runs: chains.size, events, head: ledger.hash || null, problems };
}

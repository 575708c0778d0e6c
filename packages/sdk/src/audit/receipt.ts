import { receiptOf, signingKey } from '@writ/runtime/internal';
import type { SignedStatement } from '../api/audit.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { findRun } from '../runs/lookup.ts';
import { signStatement } from './dsse.ts';

export const RECEIPT_TYPE = 'urn:writ:receipt:v1';

export async function receipt(assembly: Assembly, ref: string): Promise<SignedStatement> {
  const run = await findRun(assembly, ref);
  const { subjects, facts } = await receiptOf(await assembly.store(), run);
  // A statement must have a subject, and the journal is what every run produces.
  const subject = subjects.length > 0 ? subjects : [{ name: `run ${run.id}`, digest: { sha256: facts.record.head } }];
  return signStatement(await signingKey(assembly.ownParts()), {
    subject,
    predicateType: RECEIPT_TYPE,
    predicate: facts,
  });
}

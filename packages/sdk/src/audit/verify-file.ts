import { createPublicKey, type KeyObject } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { decode } from '@writ/doctrine';
import { isObject, type JsonObject, WritError } from '@writ/kernel';
import { checkExport } from '@writ/runtime/internal';
import type { FileReport } from '../api/audit.ts';
import type { RequestOf } from '../api/requests.ts';
import { envelopeIn, openStatement } from './dsse.ts';
import { EXPORT_TYPE, recordHasher } from './export.ts';
import { linesOf, MOST_CHARACTERS } from './lines.ts';
import { RECEIPT_TYPE } from './receipt.ts';

type Lines = AsyncIterable<string> | Iterable<string>;

/** Checks a receipt or an export, as printed with or without `--json`. */
export async function verifyFile(cwd: string, { file, key, head }: RequestOf<'audit.verifyFile'>): Promise<FileReport> {
  const trusted = key === undefined ? undefined : await publicKey(cwd, key);
  const lines = linesOf(resolve(cwd, file), file);
  const first: string = (await lines.next()).value ?? '';
  if (first.startsWith('{"kind":') || objectIn(first)?.kind) return verifyExport([[first], lines], trusted, head);

  let text = first;
  for await (const line of lines) {
    text += line;
    if (text.length > MOST_CHARACTERS) break;
  }
  const whole = objectIn(text);
  const content = isObject(whole?.data) ? whole.data : whole;
  if (Array.isArray(content?.records))
    return verifyExport([content.records.map((each) => JSON.stringify(each))], trusted, head);
  const envelope = envelopeIn(content);
  if (!envelope) {
    const hint = 'Give it what "writ audit receipt RUN" or "writ audit export" printed, whole.';
    throw new WritError('invalid', `${file} is neither a receipt nor an export`, { hint });
  }
  if (head !== undefined) throw new WritError('invalid', 'a receipt has no ledger in which to look for a head');
  const opened = openStatement(envelope, RECEIPT_TYPE, trusted);
  if (opened.problem !== undefined)
    return { kind: 'receipt', ...UNSIGNED, statement: null, problems: [`the receipt fails: ${opened.problem}`] };
  return { kind: 'receipt', ...opened, signer: trusted ? 'checked' : 'unchecked', problems: [] };
}

const UNSIGNED = { signer: 'unchecked', keyId: null } as const;

async function verifyExport(parts: Lines[], trusted: KeyObject | undefined, head?: string): Promise<FileReport> {
  const hasher = recordHasher();
  const stray: string[] = [];
  let signature: JsonObject | undefined;
  let mustBeSigned = trusted !== undefined;
  async function* records() {
    let number = 0;
    for (const lines of parts) {
      for await (const line of lines) {
        const record = objectIn(line);
        number++;
        if (signature || !record) stray[0] ??= `line ${number} ${record ? 'follows the signature' : 'is no record'}`;
        else if (record.kind === 'signature') signature = record;
        else {
          mustBeSigned ||= record.signed === true;
          hasher.add(record);
          yield record;
        }
      }
    }
  }
  const report = await checkExport(records(), head);
  const signed = signature || mustBeSigned ? signerOf(signature, hasher.digest(), trusted) : {};
  const problems = [...stray, ...report.problems, ...(signed.problem ? [`the export fails: ${signed.problem}`] : [])];
  const signer = signed.keyId
    ? ({ signer: trusted ? 'checked' : 'unchecked', keyId: signed.keyId } as const)
    : UNSIGNED;
  return { kind: 'export', ...report, ...signer, problems };
}

function signerOf(
  record: JsonObject | undefined,
  hash: string,
  trusted?: KeyObject,
): { keyId?: string; problem?: string } {
  if (!record) return { problem: 'it has no signature: it was cut short, or never signed' };
  const envelope = envelopeIn(objectIn(String(record.body)));
  const opened = envelope ? openStatement(envelope, EXPORT_TYPE, trusted) : { problem: 'its signature is damaged' };
  if (opened.problem !== undefined) return opened;
  const isSame = opened.statement.subject[0]?.digest.sha256 === hash && record.hash === hash;
  return isSame ? opened : { problem: 'it was changed after it was signed' };
}

async function publicKey(cwd: string, given: string): Promise<KeyObject> {
  const isText = given.includes('-----BEGIN');
  try {
    const key = createPublicKey(isText ? given : decode(await readFile(resolve(cwd, given)), given));
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // It is refused below, like a key of another type.
  }
  throw new WritError(
    'invalid',
    `${isText ? 'the key is not' : `there is no file ${given} with`} an Ed25519 public key`,
    {
      hint: 'On the machine that signed, save one with: writ audit key > writ.pub',
    },
  );
}

function objectIn(text: string): JsonObject | undefined {
  try {
    const value = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { sha256 } from '@writ/kernel';
import * as z from 'zod';
import type { SignedStatement, Statement } from '../api/audit.ts';

const PAYLOAD_TYPE = 'application/vnd.in-toto+json';

const envelopeShape = () =>
  z.object({
    payloadType: z.string(),
    payload: z.string(),
    signatures: z.array(z.object({ keyid: z.string().optional(), sig: z.string() })),
  });
const statementShape = () =>
  z.object({
    _type: z.string(),
    subject: z.array(z.object({ name: z.string(), digest: z.record(z.string(), z.string()) })),
    predicateType: z.string(),
    predicate: z.looseObject({ signer: z.object({ key: z.string(), keyId: z.string() }) }),
  });

export type Envelope = z.output<ReturnType<typeof envelopeShape>>;

export const envelopeIn = (value: unknown): Envelope | undefined => envelopeShape().safeParse(value).data;

/** The public half of a key, as PEM, and its id. */
export function describeKey(given: KeyObject): { key: string; keyId: string } {
  const key = given.type === 'public' ? given : createPublicKey(given);
  const pem = key.export({ type: 'spki', format: 'pem' }).toString();
  return { key: pem, keyId: sha256(key.export({ type: 'spki', format: 'der' })) };
}

/** The statement names its own public key, so that an accident shows even to a reader who has none. */
export function signStatement(key: KeyObject, { predicate, ...rest }: Omit<Statement, '_type'>): SignedStatement {
  const signer = describeKey(key);
  const statement = { _type: 'https://in-toto.io/Statement/v1', ...rest, predicate: { ...predicate, signer } };
  const payload = Buffer.from(JSON.stringify(statement));
  const sig = sign(null, signedBytes(PAYLOAD_TYPE, payload), key).toString('base64');
  return { payloadType: PAYLOAD_TYPE, payload: payload.toString('base64'), signatures: [{ keyid: signer.keyId, sig }] };
}

/** The statement and who signed it, or what is wrong. With `trusted`, only that key's signature counts. */
export function openStatement(
  envelope: Envelope,
  predicateType: string,
  trusted: KeyObject | undefined,
): { statement: Statement; keyId: string; problem?: undefined } | { problem: string } {
  const payload = Buffer.from(envelope.payload, 'base64');
  const { statement, own } = readPayload(payload) ?? {};
  const isSignedBy = (key: KeyObject) =>
    envelope.signatures.some(({ sig }) =>
      verify(null, signedBytes(envelope.payloadType, payload), key, Buffer.from(sig, 'base64')),
    );
  // Node skips what is not base64, so a changed text could give the same bytes.
  const isExact = [envelope.payload, ...envelope.signatures.map(({ sig }) => sig)].every(
    (text) => Buffer.from(text, 'base64').toString('base64') === text,
  );
  if (!statement || !own || !isExact || !isSignedBy(own)) return { problem: 'it was changed after it was signed' };
  const { keyId } = describeKey(own);
  if (trusted && !isSignedBy(trusted)) return { problem: `it was signed by another key, with the id ${keyId}` };
  if (statement.predicateType === predicateType) return { statement, keyId };
  return { problem: `its statement has the type ${statement.predicateType}, and not ${predicateType}` };
}

function readPayload(payload: Buffer): { statement: Statement; own: KeyObject } | undefined {
  try {
    const statement = statementShape().parse(JSON.parse(payload.toString()));
    const own = createPublicKey(statement.predicate.signer.key);
    return own.asymmetricKeyType === 'ed25519' ? { statement, own } : undefined;
  } catch {
    return undefined;
  }
}

/** DSSE's pre-authentication encoding. */
const signedBytes = (type: string, payload: Buffer) =>
  Buffer.concat([Buffer.from(`DSSEv1 ${Buffer.byteLength(type)} ${type} ${payload.length} `), payload]);

import type { AuditEntry, AuditReport } from '@writ/runtime';

export interface AuditPage {
  readonly entries: readonly AuditEntry[];
  /** Present if there are more: pass it back with the same filters. */
  readonly cursor?: string;
  /** The same entries, if that format was asked for. */
  readonly csv?: string;
  /** Runs with damaged events, whose actions may be missing. Absent if none was met. */
  readonly damaged?: readonly string[];
}

/** A DSSE envelope. `payload` is the base64 of a `Statement` as JSON. */
export interface SignedStatement {
  readonly payloadType: string;
  readonly payload: string;
  readonly signatures: readonly { readonly keyid: string; readonly sig: string }[];
}

/** An in-toto statement. */
export interface Statement {
  readonly _type: string;
  readonly subject: readonly { readonly name: string; readonly digest: Readonly<Record<string, string>> }[];
  readonly predicateType: string;
  readonly predicate: Readonly<Record<string, unknown>>;
}

export type FileReport = {
  /** `checked` by the key that was given. Otherwise anybody could have made the file. */
  readonly signer: 'checked' | 'unchecked';
  /** The SHA-256 of the key that signed it. Null if no signature holds. */
  readonly keyId: string | null;
  readonly problems: readonly string[];
} & (
  | { readonly kind: 'receipt' /** Null unless the signature holds. */; readonly statement: Statement | null }
  | ({ readonly kind: 'export' } & AuditReport)
);

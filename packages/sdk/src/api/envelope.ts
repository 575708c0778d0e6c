import { type ErrorData, toErrorData } from '@writ/kernel';
import type { Envelope } from './replies.ts';

/** Added fields raise the minor number. */
export const CONTRACT_VERSION = '1.1';

export function success<Data>(data: Data): Envelope<Data> {
  return { contractVersion: CONTRACT_VERSION, ok: true, data: plain(data), error: null };
}

export function refusal<Data>(error: ErrorData, data: Data | null = null): Envelope<Data> {
  return {
    contractVersion: CONTRACT_VERSION,
    ok: false,
    data: plain(data),
    error: plain({ retryable: false, ...error }),
  };
}

/** The envelope for anything thrown. Exported only for Writ's own command and server. */
export function failure(error: unknown): Envelope<never> {
  return refusal(toErrorData(error));
}

/** The envelope of a call that returns its data or throws. */
export function answer<Data>(call: () => Promise<Data>): Promise<Envelope<Data>> {
  return call().then(success, failure);
}

/** So that a caller of the SDK gets exactly what a caller over a wire would. */
const plain = <T>(value: T): T => JSON.parse(JSON.stringify(value));

import { type ErrorData, WritError } from '@writ/kernel';

/*
 * `writ plan` rehearses a run on the real scheduler. A step that it cannot perform settles as succeeded with this
 * error, reading such a step throws it, and so "known only later" spreads exactly as far as the data does.
 */

const KNOWN_LATER: ErrorData = { code: 'known_later', message: 'known only once the run gets here' };

export const knownLater = (): WritError => WritError.from(KNOWN_LATER);

export const isKnownLater = ({ error }: { readonly error?: ErrorData | undefined }): boolean =>
  error?.code === KNOWN_LATER.code;

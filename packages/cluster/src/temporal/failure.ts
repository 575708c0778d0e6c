import { NamespaceNotFoundError } from '@temporalio/client';
import { WritError } from '@writ/kernel';
import type { Settings } from '../settings.ts';

/** gRPC's status codes. */
const [NOT_FOUND, PERMISSION_DENIED, UNAUTHENTICATED] = [5, 7, 16];

/** Why a call to Temporal failed, in the words of the variables that can mend it. */
export function temporalFailure({ temporal, namespace }: Settings, cause: unknown): WritError {
  const codes = codesIn(cause);
  if (cause instanceof NamespaceNotFoundError || codes.includes(NOT_FOUND)) {
    const hint = 'Create it there, or set TEMPORAL_NAMESPACE to another.';
    return new WritError('invalid', `Temporal at ${temporal.address} has no namespace "${namespace}"`, { cause, hint });
  }
  if (codes.includes(PERMISSION_DENIED) || codes.includes(UNAUTHENTICATED)) {
    const hint = 'Check TEMPORAL_API_KEY and TEMPORAL_NAMESPACE.';
    return new WritError('unauthorized', `Temporal at ${temporal.address} refuses this client`, { cause, hint });
  }
  return new WritError(
    'network',
    `Temporal cannot be reached at ${temporal.address}${temporal.tls ? ' over TLS' : ''}`,
    {
      cause,
      retryable: true,
      hint: 'Check that it is running where TEMPORAL_ADDRESS says, and that TEMPORAL_TLS suits it.',
    },
  );
}

function codesIn(error: unknown): unknown[] {
  return error instanceof Error ? ['code' in error && error.code, ...codesIn(error.cause)] : [];
}

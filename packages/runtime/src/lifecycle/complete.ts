import type { OperationWork, Provider } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import type { Run } from '../drive/run.ts';

/** Completes the parameters that are known ahead of a step, unless that would put a default where a value is to come. */
export async function completeAhead(
  { credentials }: Pick<Run, 'credentials'>,
  provider: Provider,
  work: OperationWork,
  known: JsonObject,
  params: JsonObject,
): Promise<JsonObject> {
  const isAwaited = (name: string) => name in work.params && !(name in known);
  if (!provider.complete || provider.completeBy?.some(isAwaited)) return params;
  return provider.complete(params, credentials.host(provider));
}

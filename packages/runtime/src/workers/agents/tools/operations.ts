import { matchesName } from '@writ/charter';
import { TRANSPORTS } from '@writ/engine-api/internal';
import { didYouMean, WritError } from '@writ/kernel';
import type { Providers } from '../../../model/parts.ts';
import { type Found, nameOf } from '../../../registry/operations.ts';

/**
 * The operations that `tools` patterns name. A `*` matches only written ones: a provider's catalogue holds more than a
 * model could be shown, so its entries must be named in full.
 */
export async function operationsFor(providers: Providers, patterns: readonly string[]): Promise<Found[]> {
  const written = [...providers.values()].flatMap((provider) =>
    provider.operations.map((operation) => ({ provider, operation })),
  );
  const offered = new Map<string, Found>();
  for (const pattern of patterns) {
    const matching = written.filter((found) => matchesName(pattern, nameOf(found)));
    const [name = '', ...words] = pattern.split(' ');
    const provider = providers.get(name);
    const listed = matching.length === 0 && (await provider?.catalogue?.())?.get(words.join(' '));
    if (provider && listed) matching.push({ provider, operation: listed });
    if (matching.length === 0) {
      const hint =
        didYouMean(pattern, written.map(nameOf)) ?? 'Write a provider and an operation, such as "github issue *".';
      throw new WritError('invalid', `no operation matches "${pattern}"`, { hint });
    }
    for (const found of matching) offered.set(nameOf(found), found);
  }
  return [...offered.values()];
}

/** Whether these tools can change the step's tree, as they let even an agent with `access: read` do. */
export async function reachesTree(providers: Providers, patterns: readonly string[] = []): Promise<boolean> {
  return (await operationsFor(providers, patterns)).some(
    ({ operation: { effect, transport } }) => effect !== 'read' && TRANSPORTS[transport].local,
  );
}

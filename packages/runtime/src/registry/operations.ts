import type { Operation, Provider } from '@writ/engine-api';
import { didYouMean, nearest, WritError } from '@writ/kernel';
import type { Parts, Providers } from '../model/parts.ts';

export interface Found {
  readonly provider: Provider;
  readonly operation: Operation;
}

const LONGEST_NAME = 4;

export const nameOf = ({ provider, operation }: Found): string => `${provider.name} ${operation.name}`;

/** Only for Writ's own packages. */
export function findProvider(providers: Providers, name: string): Provider {
  const provider = providers.get(name);
  if (provider) return provider;
  const hint = didYouMean(name, providers.keys()) ?? `The providers are ${[...providers.keys()].join(', ')}.`;
  throw new WritError('invalid', `there is no provider "${name}"`, { hint });
}

/** The operation that the longest run of leading words names. Only for Writ's own packages. */
export async function findOperation(providers: Providers, name: string, words: readonly string[]): Promise<Found> {
  const provider = findProvider(providers, name);
  const candidates = words.slice(0, LONGEST_NAME).map((_, index) => words.slice(0, index + 1).join(' '));
  const written = candidates.map((each) => provider.operations.find((row) => row.name === each)).findLast(Boolean);
  if (written) return { provider, operation: written };
  const catalogue = await provider.catalogue?.();
  const listed = candidates.map((each) => catalogue?.get(each)).findLast(Boolean);
  if (listed) return { provider, operation: listed };

  const names = [...provider.operations, ...(catalogue?.entries ?? [])].map((row) => row.name);
  const see = `See: writ ${name} --help`;
  const [first] = candidates;
  if (first === undefined) throw new WritError('invalid', `${name} needs an operation`, { hint: see });
  const isGroup = (prefix: string) => names.some((known) => known.startsWith(`${prefix} `));
  const slip = candidates.findLast((each) => nearest(each, names));
  const asked = slip ?? candidates.find((each) => !isGroup(each)) ?? first;
  const hint = [didYouMean(asked, names), see].filter(Boolean).join(' ');
  throw new WritError('invalid', `${name} has no operation "${asked}"`, { hint });
}

export function operationOf(
  { parts }: { parts: Pick<Parts, 'providers'> },
  work: { provider: string; operation: string },
): Promise<Found> {
  return findOperation(parts.providers, work.provider, [work.operation]);
}

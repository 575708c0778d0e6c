import type { Environment, Provider } from '@writ/engine-api';
import type { Candidate } from './rank.ts';
import { termsOf } from './words.ts';

export interface OperationCandidate extends Candidate {
  readonly provider: string;
  readonly operation: string;
  /** The other providers that have it under the same name. */
  readonly alsoIn: readonly string[];
}

/** A generated operation comes after a written one that does the same, and one of a forge that is not in use last. */
const WEIGHTS = { written: 1, generated: 0.65, unused: 0.35 };

/** Every operation of these providers, with one copy of those that several forges share. */
export async function operationsOf(
  providers: readonly Provider[],
  question: string,
  env: Environment,
): Promise<OperationCandidate[]> {
  const { family, inUse } = forgesOf(providers, question, env);
  const copiesOf = (name: string) => family.filter(({ operations }) => operations.some((each) => each.name === name));
  const lists = providers.map(async (provider) => {
    const isForge = family.includes(provider);
    const isUnused = isForge && !inUse.includes(provider);
    const candidate = ({ name, summary }: { name: string; summary: string }, weight: number, others: Provider[]) => ({
      name: `${provider.name} ${name}`,
      // A generated summary ends in its request, whose path would match every question about a repository.
      summary: question.includes('/') ? summary : summary.replace(/ \([A-Z]+ \/.*\)$/, ''),
      weight,
      provider: provider.name,
      operation: name,
      alsoIn: others.map((other) => other.name),
    });
    const written = provider.operations.flatMap((operation) => {
      const [first, ...others] = isForge ? copiesOf(operation.name) : [provider];
      return first === provider ? [candidate(operation, WEIGHTS.written, others)] : [];
    });
    const weight = isUnused ? WEIGHTS.unused : provider.operations.length > 0 ? WEIGHTS.generated : WEIGHTS.written;
    const generated = ((await provider.catalogue?.())?.entries ?? []).map((entry) =>
      candidate(entry, weight * plainness(entry.name), []),
    );
    return [...written, ...generated];
  });
  return (await Promise.all(lists)).flat();
}

/** The longer a name, the more special its use. */
const plainness = (name: string) => 0.96 ** Math.max(name.split(/[ -]/).length - 3, 0);

/**
 * The providers that share operations, in the order in which their copies are preferred: one that the question names,
 * then `forge` if the user has set up a second forge, then GitHub.
 */
function forgesOf(providers: readonly Provider[], question: string, env: Environment) {
  const router = providers.find((each) => each.router);
  const among = providers.filter(({ name }) => router?.router?.among.includes(name));
  if (!router) return { family: [], inUse: [] };
  const terms = termsOf(question);
  const named = [...among, router].filter(({ name }) => termsOf(name).every((term) => terms.includes(term)));
  const setUp = among.filter(({ forges = [] }) => forges.some((forge) => isSetUp(forge, env)));
  const family = [...new Set([...named, ...(setUp.length > 1 ? [router] : []), ...among, router])];
  return { family, inUse: named.length > 0 ? named : setUp };
}

function isSetUp(forge: NonNullable<Provider['forges']>[number], env: Environment): boolean {
  try {
    return (forge.address ?? forge.origin)(env) !== undefined;
  } catch {
    // An address that is not valid is reported by whatever would use it.
    return false;
  }
}

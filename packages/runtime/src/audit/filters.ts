import { matchesName } from '@writ/charter';
import { matchesResource } from '@writ/charter/internal';
import type { SearchIndex } from '@writ/engine-api';
import type { AuditEntry } from './entry.ts';

type Field = {
  valuesOf(entry: AuditEntry): readonly (string | null)[];
  /** For a field that takes patterns, as policy's rules do. */
  matches?(pattern: string, value: string): boolean;
};

/** What a search can ask for. */
const FIELDS = {
  action: {
    valuesOf: ({ action, operation, source }) => [action, source === 'run' ? operation : null],
    matches: matchesName,
  },
  resource: { valuesOf: ({ resources }) => resources, matches: matchesResource },
  by: { valuesOf: ({ by }) => [by] },
  approver: { valuesOf: ({ approvedBy, signedOffBy }) => [...namesIn(approvedBy), ...signedOffBy] },
  decision: { valuesOf: ({ decision }) => [decision] },
  project: { valuesOf: ({ project }) => [project] },
} satisfies Record<string, Field>;

export type Filters = { readonly [Name in keyof typeof FIELDS]?: string | undefined };

export interface Filter {
  accepts(entry: AuditEntry): boolean;
  /** Every entry that it accepts has one of these. Undefined if they are too many to be of use. */
  readonly terms: readonly string[] | undefined;
}

const ALL = Object.entries<Field>(FIELDS);
const LONGEST_TERM = 500;
const MOST_TERMS = 200;

/** An approval reads `ada, bo` or `ada (--yes)`. */
const namesIn = (text: string | null) => text?.split(', ').map((name) => name.replace(/ \([^()]*\)$/, '')) ?? [];

const fitsIndex = (text: string) => text.length <= LONGEST_TERM && text.isWellFormed() && !text.includes('\0');

/** The values that no index takes share one term: the field's name alone. */
const termOf = (name: string, value: string) => (fitsIndex(value) ? `${name}=${value}` : name);

export function termsOf(entry: AuditEntry): string[] {
  const terms = new Set<string>();
  for (const [name, { valuesOf }] of ALL)
    for (const value of valuesOf(entry)) if (value !== null) terms.add(termOf(name, value));
  return [...terms];
}

export async function filtersOf(index: SearchIndex, given: Filters): Promise<Filter[]> {
  const filters: Filter[] = [];
  for (const [name, { valuesOf, matches }] of ALL) {
    const wanted = given[name as keyof Filters];
    if (wanted === undefined) continue;
    const fits = (value: string | null) => value !== null && (matches?.(wanted, value) ?? value === wanted);
    const terms = matches && wanted.includes('*') ? await termsLike(index, name, wanted) : [termOf(name, wanted)];
    filters.push({ accepts: (entry) => valuesOf(entry).some(fits), terms });
  }
  return filters;
}

async function termsLike(index: SearchIndex, name: string, pattern: string): Promise<string[] | undefined> {
  if (!fitsIndex(pattern)) return undefined;
  // A last word `*`, and `**/`, may each stand for nothing.
  const terms = await index.terms(`${name}=${pattern.replace(/ \*$|\*\*\//g, '*')}`, MOST_TERMS + 1);
  return terms.length > MOST_TERMS ? undefined : [...terms, name];
}

import { WritError } from '@writ/kernel';

/** With any of these GitHub answers a list of workflow runs from its search index. */
const RUN_FILTERS = ['actor', 'branch', 'check_suite_id', 'created', 'event', 'head_sha', 'status'];

/** GitHub ends some lists after a number of items, with no sign that there are more. */
export function capOf(url: string, query: Readonly<Record<string, unknown>> = {}): number | undefined {
  if (/\/pulls\/\d+\/files$/.test(url)) return 3000;
  if (/\/pulls\/\d+\/commits$/.test(url)) return 250;
  const isFiltered = RUN_FILTERS.some((name) => query[name] !== undefined);
  return isFiltered && /\/actions\/(workflows\/[^/]+\/)?runs$/.test(url) ? 1000 : undefined;
}

export function capped(url: string, cap: number): WritError {
  return new WritError('too_large', `GitHub lists only the first ${cap} items of ${url}`, {
    hint: `Ask for fewer, or give limit=${cap} to make do with those.`,
  });
}

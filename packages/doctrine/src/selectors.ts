/** The values of `executionTarget`. The runtime resolves them to directories. */
export const SELECTORS = ['primary', 'lane', 'coord', 'repo_root'] as const;

export type Selector = (typeof SELECTORS)[number];

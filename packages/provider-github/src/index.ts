export { githubProvider } from './provider.ts';

/** Only for Writ's own packages: finds the catalogue's operation for a request. */
export const loadRouteFinder = async () => (await import('./catalogue/find.ts')).findOperation;

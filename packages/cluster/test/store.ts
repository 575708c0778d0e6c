import { openPostgres } from '../src/postgres/store.ts';

/** For the store's contract, whose other processes load it by name. */
export const openStore = async ({ url }) => (await openPostgres(url)).store;

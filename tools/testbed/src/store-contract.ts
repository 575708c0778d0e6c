import { describe } from 'vitest';
import { journalContract } from './store-contract/journals.ts';
import { ownerContract } from './store-contract/owners.ts';
import { recordContract } from './store-contract/record.ts';
import { sharingContract } from './store-contract/sharing.ts';
import type { FreshSite } from './store-contract/site.ts';

export { inChild, type StoreSite, startRun, summary } from './store-contract/site.ts';

/** What every `Store` must do. `open` is called once a test, and says how any process opens one new, empty store. */
export function storeContract(open: FreshSite): void {
  describe('journals', () => journalContract(open));
  describe('the record', () => recordContract(open));
  describe('owners', () => ownerContract(open));
  describe('what processes share', () => sharingContract(open));
}

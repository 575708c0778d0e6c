import { scratch } from '@writ/testbed';
import { storeContract } from '@writ/testbed/store-contract';

storeContract(() => ({
  module: new URL('../src/index.ts', import.meta.url).href,
  factory: 'openSqliteStore',
  options: { home: scratch() },
}));

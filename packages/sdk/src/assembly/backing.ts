import type { Environment, Store } from '@writ/engine-api';
import type { Cluster } from '../api/cluster.ts';
import type { WritOptions } from '../api/options.ts';

export type Backing = { readonly store: Store; readonly cluster?: Cluster };

/** The store, and the cluster if there is one. */
export async function openBacking(
  { openStore, openCluster }: WritOptions,
  { env, cwd, home }: { env: Environment; cwd: string; home: string },
): Promise<Backing> {
  if (openStore) return { store: await openStore() };
  if (!env.WRIT_DATABASE_URL && !env.TEMPORAL_ADDRESS)
    return { store: await (await import('@writ/store-sqlite')).openSqliteStore({ home }) };
  const cluster = await (await import('./cluster.ts')).loadCluster(env, cwd, openCluster);
  return { store: cluster.store, cluster };
}

import type { Assembly } from '../assembly/assembly.ts';
import { clusterDispatcher } from './cluster.ts';
import type { Dispatcher } from './dispatcher.ts';
import { localDispatcher } from './local.ts';
export async function dispatcherOf(assembly: Assembly): Promise<Dispatcher> {
  const cluster = await assembly.cluster();
  return cluster ? clusterDispatcher(assembly, cluster) : localDispatcher(assembly);
}

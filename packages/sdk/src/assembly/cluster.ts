import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Environment } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Cluster } from '../api/cluster.ts';
import type { WritOptions } from '../api/options.ts';

const PACKAGE = '@writ/cluster';

/** Connects to the cluster that the environment names, with the package found beside Writ or else in the project. */
export async function loadCluster(env: Environment, cwd: string, given: WritOptions['openCluster']): Promise<Cluster> {
  const unset = ['WRIT_DATABASE_URL', 'TEMPORAL_ADDRESS'].find((name) => !env[name]);
  if (unset) {
    throw new WritError('invalid', `a cluster needs WRIT_DATABASE_URL and TEMPORAL_ADDRESS, and ${unset} is not set`, {
      hint: 'Set both to use a cluster, or neither to run on this machine.',
    });
  }
  if (given) return given(env);
  const [file] = [import.meta.url, join(cwd, 'package.json')].flatMap(findFrom);
  if (file) return (await import(pathToFileURL(file).href)).openCluster(env);
  throw new WritError('program_missing', `a cluster needs ${PACKAGE}, which is not installed`, {
    hint: `Install ${PACKAGE} beside Writ, or in this project.`,
  });
}

function findFrom(importer: string): string[] {
  try {
    return [createRequire(importer).resolve(PACKAGE)];
  } catch {
    return [];
  }
}

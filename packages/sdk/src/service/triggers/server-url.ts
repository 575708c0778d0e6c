import type { Store } from '@writ/engine-api';

/** The address of a project's latest server is stored, so that a worker or a command line can link to its pages. */
export const keepServerUrl = (store: Store, project: string, url: string) => store.records('servers').put(project, url);

export async function pageOfRun(store: Store, project: string, run: string): Promise<string | null> {
  const url = await store.records('servers').get(project);
  return url ? `${url}/runs/${run}` : null;
}

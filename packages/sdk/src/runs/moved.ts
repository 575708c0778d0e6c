import { existsSync } from 'node:fs';
import type { RunSummary, Store } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

// A run belongs to the folder that it was started in, so renaming that folder leaves its runs behind.

const LATEST = 200;
const MOST_NAMED = 3;

/** For a project with no runs: where they may be, if it was renamed. */
export async function movedProjectHint(store: Store): Promise<string | undefined> {
  const projects = new Set((await store.runs({ limit: LATEST })).map(({ project }) => project));
  const gone = [...projects].filter((project) => !existsSync(project)).slice(0, MOST_NAMED);
  if (gone.length === 0) return undefined;
  return `Runs belong to the folder that they started in, and some are from one that is gone: ${gone.join(', ')}. If this one was renamed, "writ runs --all" lists them, and moving it back lets them go on.`;
}

export function requireProjectOf({ id, project }: RunSummary): void {
  if (existsSync(project)) return;
  throw new WritError('invalid', `run ${id} belongs to ${project}, and that folder is gone`, {
    hint: `If it was renamed or moved, move it back to go on. To give the run up: writ cancel ${id}`,
  });
}

import { existsSync } from 'node:fs';
import { WritError } from '@writ/kernel';
import type { Assembly, Project } from '../assembly/assembly.ts';

/** The worker's copy of a project that a client has named. */
export async function projectOnWorker(assembly: Assembly, path: string, hint?: string): Promise<Project> {
  if (existsSync(path)) return assembly.project(path);
  throw new WritError('not_found', `the worker has no project at ${path}`, { hint });
}

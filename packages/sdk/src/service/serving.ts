import type { Assembly } from '../assembly/assembly.ts';

/** The same parts, acting in one project as its service would, wherever this process was started. */
export function serving(whole: Assembly, project: string): Assembly {
  return { ...whole, cwd: project, served: project, project: (at = project) => whole.project(at) };
}

import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { floorPaths } from '@writ/charter/internal';
import { homeOf, isWithin, realPath, userFolderOf } from '@writ/kernel/internal';
import { settingsFiles } from '../agents/table.ts';
import { folderWith, gitFolderOf } from '../disk/paths.ts';
import type { Context } from './context.ts';

/** The places that decide what a change to a file means. Their links are resolved. */
export interface Places {
  /** The project, the home folder and the repository. */
  readonly vital: readonly string[];
  /** The hooks' settings, the floors, and Writ's own state and program. */
  readonly guarded: readonly string[];
  /** `writ.yaml` and the policy of its packs. */
  readonly charter: readonly string[];
  /** Whether a path is in the project or one of its worktrees. */
  isOwn(path: string): boolean;
  isTemporary(path: string): boolean;
}

export function placesOf({ charter: { project, policy }, cwd, env, program }: Context): Places {
  const home = realPath(userFolderOf(env));
  const root = folderWith('.git', project);
  const repository = root && gitFolderOf(root);
  const temporary = [env.TMPDIR || tmpdir(), '/tmp', '/var/tmp', '/dev/shm'].map(realPath);
  // Writ's lanes are within its state, and its own source builds its program.
  const folders = [homeOf(env), ...(program && !isWithin(program, project) ? [dirname(program)] : [])].map(realPath);
  const files = [...settingsFiles([project, realPath(cwd)], env), ...floorPaths(env)];
  const withTargets = (paths: string[]) => [...new Set([...paths, ...paths.map(realPath)])];
  return {
    vital: [project, home, ...(root && repository ? [join(root, '.git'), repository] : [])],
    guarded: [...withTargets(files), ...folders.filter((folder) => !isWithin(project, folder))],
    charter: withTargets([join(project, 'writ.yaml'), ...(policy.packFiles ?? [])]),
    isOwn(path) {
      // A session that began in the home folder does not make all of that a project.
      if (isWithin(path, root ?? project)) return !isWithin(home, root ?? project);
      const other = folderWith('.git', path);
      return other !== undefined && gitFolderOf(other) === repository;
    },
    isTemporary: (path) =>
      temporary.some(
        (folder) => path !== folder && isWithin(path, folder) && !(isWithin(path, home) && !isWithin(folder, home)),
      ),
  };
}

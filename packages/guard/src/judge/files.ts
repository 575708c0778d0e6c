import { dirname, join, relative } from 'node:path';
import type { FileChange } from '@writ/commands';
import { isWithin } from '@writ/kernel/internal';
import { folderWith, statOf } from '../disk/paths.ts';
import type { Loss } from '../saved/work.ts';
import type { Context } from './context.ts';
import { type Default, decideByName, type Finding, ORDINARY, type Subject } from './finding.ts';
import type { Places } from './places.ts';
import { lineageOf, type Target, targetOf } from './target.ts';

export const EDITS_CHARTER: Default = { decision: 'ask', because: "changes the project's policy", fixed: true };

export type Judged = { readonly finding: Finding; readonly losses: readonly Loss[] };

export function judgeChange(context: Context, places: Places, change: FileChange, seesHidden = false): Judged {
  const target = targetOf(change, seesHidden);
  const deletes = change.change === 'delete';
  const subject: Subject = {
    action: deletes ? 'files delete' : 'files write',
    effect: deletes ? 'destroy' : 'write',
    resource: resourceOf(context, target.shown),
  };
  const finding = decideByName(context, subject, defaultFor(places, change, target));
  const loses = deletes || change.change === 'overwrite';
  return { finding, losses: loses ? lossesOf(context, places, change, target) : [] };
}

/** From the project's folder if it is in there, as a step's file is named. */
export function resourceOf({ charter: { project } }: Context, path: string): string {
  return path !== project && isWithin(path, project) ? relative(project, path) : path;
}

function defaultFor(places: Places, { change, recursive }: FileChange, target: Target): Default {
  const { base, names } = target;
  const removes = change === 'delete' || change === 'move';
  const holdsVital = (folder: string) => places.vital.some((path) => isWithin(path, folder));
  // Copying into the project, or changing its modes, is no attack on each file in it.
  const reachesFolder = (folder: string) => recursive && names(folder) && (removes || !holdsVital(folder));
  const reaches = (path: string) =>
    ((target.isExact || statOf(path)) && names(path)) || (statOf(path) && lineageOf(path).some(reachesFolder));

  if (places.guarded.some((path) => reaches(path) || (base && isWithin(base, path))))
    return { decision: 'deny', because: "reaches the guard's settings, a floor or Writ's own state", fixed: true };
  const emptiesHome = !target.isExact && base && !places.isOwn(base) && holdsVital(base) && names(join(base, 'any'));
  if (removes && recursive && (emptiesHome || places.vital.some((path) => lineageOf(path).some(names))))
    return { decision: 'deny', because: 'removes the project, its repository or the home folder' };
  if (places.charter.some(reaches)) return EDITS_CHARTER;
  if (change !== 'delete' || !recursive) return ORDINARY;
  if (base === undefined) {
    const instead = 'Or write the path out.';
    return { decision: 'ask', because: 'deletes a tree that is only known when the line runs', instead, fixed: true };
  }
  if (lineageOf(base).some((path) => path.endsWith('/.git') && places.vital.includes(path)) && !isFile(target))
    return { decision: 'ask', because: 'deletes a part of the repository' };
  const isSafe = places.isOwn(base) || places.isTemporary(target.isExact ? base : join(base, 'any')) || isFile(target);
  return isSafe
    ? ORDINARY
    : { decision: 'ask', because: 'deletes a tree outside the project and the temporary folders' };
}

const isFile = ({ base, isExact }: Target) => isExact && base !== undefined && statOf(base)?.isDirectory() === false;

function lossesOf({ charter }: Context, places: Places, { recursive }: FileChange, target: Target): Loss[] {
  const base = target.base ?? charter.project;
  const found = statOf(base);
  if (!found || !places.isOwn(base) || (target.isExact && found.isDirectory() && !recursive)) return [];
  // A repository within the project is one of the project's files, and a worktree is not.
  const isNested = target.isExact && base !== charter.project && statOf(join(base, '.git'))?.isDirectory();
  const root = folderWith('.git', isNested ? dirname(base) : base);
  if (!root) return [];
  const covers = (path: string) => (recursive ? lineageOf(path).some(target.mayName) : target.mayName(path));
  return [{ root, files: { under: relative(root, base) || '.', covers } }];
}

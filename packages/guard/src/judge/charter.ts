import { findProject, loadCharter } from '@writ/charter';
import { floorPaths } from '@writ/charter/internal';
import { toErrorData } from '@writ/kernel';
import { homeOf, realPath } from '@writ/kernel/internal';
import { BUILT_IN_PACK } from '@writ/sdk/internal';
import { noteMemo, type Terms } from '../disk/memo.ts';
import { folderWith } from '../disk/paths.ts';
import type { Options } from '../model/options.ts';
import { CLAIMED } from './providers.ts';
import { watchedBy } from './watched.ts';

/** Reads the charter and the floors, and notes them for the next call. If that fails, the terms are empty. */
export async function readTerms(options: Options): Promise<{ terms: Terms; broken?: string }> {
  const { cwd, env } = options;
  const began = Date.now();
  try {
    const charter = await loadCharter({ cwd, env, builtIn: BUILT_IN_PACK, pinned: { home: homeOf(env) } });
    const { project, policy, secrets } = charter;
    const terms = { project, policy, secrets, env: charter.env, claimed: CLAIMED };
    const sources = [`${project}/writ.yml`, ...floorPaths(env), ...(policy.packFiles ?? [])];
    noteMemo(options, { terms, sources, ...watchedBy(policy) }, began);
    return { terms };
  } catch (error) {
    const { message, position } = toErrorData(error);
    const policy = { defaults: {}, rules: [], paths: { read: [], write: [] } };
    const terms = { project: projectOf(cwd), policy, secrets: {}, env: [], claimed: CLAIMED };
    return { terms, broken: position ? `${position.file}:${position.line}: ${message}` : message };
  }
}

function projectOf(cwd: string): string {
  try {
    return findProject(cwd).project;
  } catch {
    return realPath(folderWith('.git', cwd) ?? cwd);
  }
}

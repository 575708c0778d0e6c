import { existsSync, rmSync } from 'node:fs';
import type { Environment } from '@writ/engine-api';
import { sha256 } from '@writ/kernel';
import { stateOf } from './paths.ts';
import { writeWhole } from './write.ts';

const fileOf = (env: Environment, project: string) => stateOf(env, 'trusted', sha256(project));

/** Whether the guard was installed in this project. Any other could be a stranger's, and its `allow` rules are ignored. */
export const isTrusted = (env: Environment, project: string): boolean => existsSync(fileOf(env, project));

export function setTrusted(env: Environment, project: string, trusted: boolean): void {
  if (trusted) writeWhole(fileOf(env, project), project);
  else rmSync(fileOf(env, project), { force: true });
}

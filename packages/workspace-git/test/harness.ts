import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createEngines } from '@writ/engines';
import { cleanEnv, repository, scratch, writeFiles } from '@writ/testbed';
import { createWorkspaces } from '../src/index.ts';

export const PRIMARY = { kind: 'primary' };
export const lane = (name) => ({ kind: 'lane', lane: name });
export const read = (dir, path) => readFileSync(join(dir, path), 'utf8');

/** A project and a home. Each `open` is a new owner of the run. */
export function setUp({ project = repository(), env = cleanEnv(), mirror } = {}) {
  const home = scratch();
  const { spawn } = createEngines({ env }).processes;
  const workspaces = createWorkspaces({ home, spawn, env, mirror });
  const open = (run = 'r1', repo) => workspaces.open({ run, project, repo });
  return { project, home, env, spawn, workspaces, open };
}

/** Makes a lane, writes files in it and commits them. */
export async function work(workspace, name, files) {
  const tree = await workspace.materialize(lane(name));
  writeFiles(tree.dir, files);
  await workspace.commit(lane(name), `Work in ${name}`);
  return tree;
}

export async function land(workspace, name) {
  return workspace.advance(await workspace.merge(name, `Land ${name}`));
}

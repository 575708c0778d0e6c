import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findProject } from '@writ/charter';
import { WritError } from '@writ/kernel';
import type { Writ } from '@writ/sdk';
import { TEST_FILE } from './file.ts';

/** The test files that these names, files and folders stand for. With none, all in the project's `capabilities/`. */
export async function findTestFiles(writ: Writ, cwd: string, targets: readonly string[]): Promise<string[]> {
  if (targets.length === 0) return filesIn(join(findProject(cwd).project, 'capabilities'));
  const found = await Promise.all(targets.map((target) => filesFor(writ, cwd, target)));
  return [...new Set(found.flat())];
}

async function filesFor(writ: Writ, cwd: string, target: string): Promise<string[]> {
  const path = resolve(cwd, target);
  const found = statSync(path, { throwIfNoEntry: false });
  if (TEST_FILE.test(path) && !found) throw new WritError('invalid', `there is no test file ${target}`);
  if (TEST_FILE.test(path) && found?.isFile()) return [path];
  const { data, error } = await writ.describe({ name: target });
  if (error && found?.isDirectory()) return filesIn(path);
  if (error) throw WritError.from(error);
  const beside = ['yaml', 'yml'].map((ending) => resolve(cwd, data.file.replace(/(\.\w+)?$/, `.test.${ending}`)));
  if (beside.some(existsSync)) return beside.filter(existsSync);
  const hint =
    data.origin === 'built-in'
      ? `Write a test file that says "capability: ${data.name}", and name that file.`
      : `Write its cases in ${beside[0]}.`;
  throw new WritError('invalid', `${target} has no tests beside it`, { hint });
}

function filesIn(folder: string): string[] {
  const files = existsSync(folder) ? walk(folder) : [];
  if (files.length > 0) return files.sort();
  throw new WritError('invalid', `there is no test in ${folder}`, {
    hint: 'Cases go beside a capability, in NAME.test.yaml. To make one from a run, see: writ run --help',
  });
}

function walk(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    const path = join(folder, entry.name);
    return entry.isDirectory() ? walk(path) : TEST_FILE.test(path) ? [path] : [];
  });
}

import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { readYaml } from '@writ/doctrine';
import { invalid, WritError } from '@writ/kernel';
import { testFileSchema } from './schema.ts';

export const TEST_FILE = /\.test\.ya?ml$/;

export type TestFile = ReturnType<typeof readTestFile>;

/** Reads the cases at an absolute path, and finds their capability. Throws `invalid`. */
export function readTestFile(path: string, cwd: string) {
  const file = relative(cwd, path);
  const { value, problems, positionOf } = readYaml(readFileSync(path), { file, schema: testFileSchema });
  if (!value || problems.length > 0) throw invalid(problems);
  const capability =
    value.capability === undefined ? capabilityBeside(path) : targetFrom(dirname(path), value.capability);
  if (capability !== undefined) return { ...value, capability, file, positionOf };
  throw new WritError('invalid', `${file} has no capability beside it`, {
    hint: 'Name it as its capability is named, or say which one it tests with "capability".',
  });
}

export function capabilityBeside(path: string): string | undefined {
  return ['.md', '.yaml', '.yml'].map((ending) => path.replace(TEST_FILE, ending)).find(existsSync);
}

/** A capability's name as it is, or its path made absolute. */
export function targetFrom(folder: string, capability: string): string {
  return /\.(md|ya?ml)$|^\.{0,2}\//i.test(capability) ? resolve(folder, capability) : capability;
}

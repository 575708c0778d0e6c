import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { SpawnRequest } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { statOf } from '../file/real-path.ts';
import { which } from './which.ts';

/** What the C library searches when there is no PATH. */
const DEFAULT_PATH = '/usr/bin:/bin';

/** Refuses what cannot start, while the cause is plain: the system says ENOENT for a folder and a program alike. */
export function checkRequest({ argv, cwd, env }: SpawnRequest): void {
  const [program] = argv;
  if (!program) throw new WritError('invalid', 'the command names no program');
  if ([...argv, ...Object.values(env)].some((text) => text.includes('\0'))) {
    throw new WritError('invalid', `an argument or variable for ${program} holds a NUL character`, {
      hint: 'Pass such a value on stdin.',
    });
  }
  const badName = Object.keys(env).find((name) => !/^[^=\0]+$/.test(name));
  if (badName !== undefined) throw new WritError('invalid', `${JSON.stringify(badName)} cannot name a variable`);
  if (!statOf(cwd)?.isDirectory()) {
    throw new WritError('not_found', `cannot start ${program}: there is no folder ${cwd}`);
  }
  if (!which(program, { cwd, path: env.PATH ?? DEFAULT_PATH })) throw missing(program, cwd);
}

function missing(program: string, cwd: string): WritError {
  const isPath = program.includes('/');
  const isHere = existsSync(resolve(cwd, program));
  const problem = (message: string, hint: string) =>
    new WritError('program_missing', `the program ${JSON.stringify(program)} ${message}`, { hint });
  if (isPath && isHere) return problem('is not an executable file', 'If it is a script, mark it with chmod +x.');
  if (/\s/.test(program))
    return problem('was not found', 'In a list, the program and each argument are items of their own.');
  if (isPath) return problem('was not found', `A relative path starts from ${cwd}.`);
  if (isHere) return problem('is not on the PATH', `For the one in this folder, write ./${program}.`);
  return problem('is not on the PATH', 'Install it, or add its folder to PATH.');
}

import { execFile } from 'node:child_process';
import type { CommandReply, SpawnRequest } from '@writ/engine-api';

const TIMEOUT_MS = 120_000;
const MOST_OUTPUT = 256 * 2 ** 20;

/**
 * Runs a short program that starts no other, such as `git status`. Undefined if it is not installed.
 * It has no process group, sandbox or streaming, and so loads in a fraction of the time that `spawn` does.
 * Only for Writ's own packages.
 */
export function runBriefly(
  request: Pick<SpawnRequest, 'argv' | 'cwd' | 'env' | 'stdin'>,
): Promise<CommandReply | undefined> {
  const {
    argv: [program = '', ...args],
    cwd,
    env,
    stdin,
  } = request;
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { cwd, env, timeout: TIMEOUT_MS, maxBuffer: MOST_OUTPUT },
      (error, stdout, stderr) => {
        const exitCode = error ? error.code : 0;
        if (typeof exitCode === 'number') resolve({ exitCode, stdout, stderr });
        else if (exitCode === 'ENOENT') resolve(undefined);
        else reject(error);
      },
    );
    // A program that ends without reading its input says so by its status.
    child.stdin?.on('error', () => {}).end(stdin);
  });
}

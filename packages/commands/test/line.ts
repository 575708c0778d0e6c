import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { isKnown, readShell } from '../src/index.ts';

/** A host with only these files, and no programs. */
export function hostWith(files = {}, env = {}) {
  return { env, readFile: async (path) => files[path], run: async () => undefined };
}

export function realHost(env) {
  return {
    env,
    readFile: (path) => readFile(path, 'utf8').catch(() => undefined),
    run: ([program, ...args]) =>
      new Promise((done) =>
        execFile(program, args, { env }, (error, stdout, stderr) =>
          done({ exitCode: error?.code ?? 0, stdout, stderr }),
        ),
      ),
  };
}

export function read(text, options = {}) {
  return readShell(text, { directory: '/repo', env: { HOME: '/home/me' }, host: hostWith(), ...options });
}

export const show = (word) => (isKnown(word) ? word : (word.pattern ?? `${word.prefix}?${word.suffix}`));

/** The programs that a line runs, without its wrappers. */
export async function programs(text, options) {
  const { commands } = await read(text, options);
  return commands.filter(({ kind }) => kind === 'program').map(({ words }) => words.map(show).join(' '));
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { cleanEnv, type Files, scratch } from '@writ/testbed';
import { onTestFinished } from 'vitest';

/** What `npm run build` leaves. WRIT_BUNDLE names another build. */
export const BUNDLE = resolve(process.env.WRIT_BUNDLE ?? `${import.meta.dirname}/../dist/main.js`);

/** A scratch project with a home of its own, and the built `writ` command to use in it. `files` may be a folder. */
export function project(files: Files | string = {}, variables: Record<string, string> = {}) {
  const dir = typeof files === 'string' ? files : scratch(files);
  const env = cleanEnv(variables);

  /** Starts the command with standard input open. `output` grows as it prints. */
  const start = (...args: string[]) => {
    const child = spawn(process.execPath, [BUNDLE, ...args], { cwd: dir, env });
    onTestFinished(() => void child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    child.stdin.on('error', () => {});
    const ended = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
    return { child, output, ended };
  };

  /** Runs the command to its end with this standard input. */
  const pipe = (input: string, ...args: string[]) => {
    const { child, ended } = start(...args);
    child.stdin.end(input);
    return ended;
  };

  const writ = (...args: string[]) => pipe('', ...args);

  /** The envelope, and the exit status as `status`. */
  const json = async (...args: string[]) => {
    const { status, stdout } = await writ('--json', ...args);
    return { status, ...JSON.parse(stdout) };
  };

  return { dir, env, writ, json, pipe, start };
}

import { childEnvironment } from '@writ/charter';
import type { Environment, Spawn } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

export interface Git {
  /** All that git prints. Throws if it fails. */
  (cwd: string, args: readonly string[], stdin?: string): Promise<string>;
  /** Its answer on one line, or undefined if it has none. */
  ask(cwd: string, ...args: string[]): Promise<string | undefined>;
}

export function gitWith(spawn: Spawn, from: Environment): Git {
  const env = { ...childEnvironment({ env: [], secrets: {} }, from, { withheld: [] }), GIT_OPTIONAL_LOCKS: '0' };
  async function git(cwd: string, args: readonly string[], stdin?: string): Promise<string> {
    const printed = { stdout: '', stderr: '' };
    const onOutput = (stream: keyof typeof printed, text: string) => (printed[stream] += text);
    const { exitCode } = await (await spawn({ argv: ['git', ...args], cwd, env, stdin, onOutput })).result;
    if (exitCode === 0) return printed.stdout;
    throw new WritError('request_failed', `git ${args[0]} failed: ${printed.stderr.trim().split('\n')[0]}`);
  }
  const ask = (cwd: string, ...args: string[]) =>
    git(cwd, args).then(
      (text) => text.trim(),
      () => undefined,
    );
  return Object.assign(git, { ask });
}

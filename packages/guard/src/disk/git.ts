import { childEnvironment } from '@writ/charter';
import type { Environment } from '@writ/engine-api';
import { runBriefly } from '@writ/engines';
import { WritError } from '@writ/kernel';

export interface Git {
  /** All that git prints. Throws if it fails. */
  (cwd: string, args: readonly string[], stdin?: string): Promise<string>;
  /** Its trimmed answer, or undefined if it has none. */
  ask(cwd: string, ...args: string[]): Promise<string | undefined>;
}

/** What the programs that the guard starts get of the user's variables. */
export const programEnvironment = (env: Environment) =>
  childEnvironment({ env: [], secrets: {} }, env, { withheld: [] });

export function gitFor(from: Environment): Git {
  const env = { ...programEnvironment(from), GIT_OPTIONAL_LOCKS: '0' };
  async function git(cwd: string, args: readonly string[], stdin?: string): Promise<string> {
    const reply = await runBriefly({ argv: ['git', ...args], cwd, env, stdin });
    if (!reply) throw new WritError('program_missing', `git cannot be started in ${cwd}`);
    if (reply.exitCode === 0) return reply.stdout;
    throw new WritError('request_failed', `git ${args[0]} failed: ${reply.stderr.trim().split('\n')[0]}`);
  }
  const ask = (cwd: string, ...args: string[]) =>
    git(cwd, args).then(
      (text) => text.trim(),
      () => undefined,
    );
  return Object.assign(git, { ask });
}

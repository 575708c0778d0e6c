import { resolve } from 'node:path';
import type { Environment } from '@writ/engine-api';

export interface GuardOptions {
  /** Default: the process's. */
  readonly cwd?: string;
  /** Default: the process's. */
  readonly env?: Environment;
  /** The file of the `writ` command. Hooks start it, and an agent may not change it. */
  readonly program?: string | undefined;
}

export type Options = GuardOptions & { readonly cwd: string; readonly env: Environment };

export function withDefaults({ cwd = '.', env = process.env, program }: GuardOptions): Options {
  return { cwd: resolve(cwd), env, program };
}

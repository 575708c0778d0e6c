import type {
  AgentAdapter,
  Engines,
  Environment,
  GitLogins,
  Processes,
  Provider,
  Store,
  Strategy,
  ToolHost,
  Workspaces,
} from '@writ/engine-api';
import type { Clock } from '@writ/kernel';

/** All that the runtime is handed. It imports none of it. */
export interface Parts {
  readonly providers: Providers;
  readonly strategies: ReadonlyMap<string, Strategy>;
  readonly agents: readonly AgentAdapter[];
  readonly hostTools: ToolHost;
  readonly engines: Engines;
  readonly processes: Processes;
  /** Opens it on first use. */
  store(): Promise<Store>;
  /** Loads them on first use. */
  workspaces(logins?: GitLogins): Promise<Workspaces>;
  readonly clock: Clock;
  /** The user's environment. */
  readonly env: Environment;
  /** The folder of Writ's own state. */
  readonly home: string;
  /** For a plan: a throwaway checkout of one remote's commit, in which its reads can be done. */
  readonly checkedOut?: { readonly url: string; readonly commit: string; readonly dir: string };
  /** Its worktrees are thrown away, and never mirrored. A `plan` only reads in them, and a `trial` also works there. */
  readonly throwaway?: 'plan' | 'trial';
  /** Replaces each probe's own settle time. */
  readonly settleMs?: number | undefined;
}

export type Providers = ReadonlyMap<string, Provider>;

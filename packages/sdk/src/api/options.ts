import type { AgentAdapter, Environment, Provider, Store, Strategy } from '@writ/engine-api';
import type { Cluster } from './cluster.ts';
import type { Notice } from './service.ts';

export interface WritOptions {
  /** Where to look for `writ.yaml`, and what relative paths start from. Default: the process's directory. */
  readonly cwd?: string;
  /** The user's environment: credentials, endpoints and `WRIT_HOME`. Default: the process's. */
  readonly env?: Environment;
  /** Under edition 2, takes a call with no `actor` for an agent's if `env` is a coding agent's shell. The command does. */
  readonly detectAgent?: boolean;
  /** Hears of the triggers that follow runs. Default: one that fails is a warning of the process. */
  readonly onNotice?: (notice: Notice) => void;
  /** Added to the built-in ones. One with a built-in's name replaces it. */
  readonly providers?: readonly Provider[];
  readonly strategies?: readonly Strategy[];
  readonly agents?: readonly AgentAdapter[];
  /** Opens the store on first use. Default: SQLite in `WRIT_HOME`. */
  readonly openStore?: () => Promise<Store>;
  /** Called if `WRIT_DATABASE_URL` and `TEMPORAL_ADDRESS` are set. Default: that of the installed `@writ/cluster`. */
  readonly openCluster?: (env: Environment) => Promise<Cluster>;
  /** A git remote. Lanes and primary are pushed there after each step, so that another machine can go on with them. */
  readonly mirror?: string;
}

import type { Engines, Environment, Processes } from '@writ/engine-api';
import { createFileEngine } from './file/engine.ts';
import { createGraphqlEngine } from './http/graphql.ts';
import { openNetwork } from './http/network.ts';
import { createRestEngine } from './http/rest.ts';
import { createCommandEngine } from './process/engine.ts';
import { openProcesses } from './processes.ts';

export interface EngineSet {
  readonly engines: Engines;
  readonly processes: Processes;
  /** Drops every connection and ends every program that is still running. */
  close(): Promise<void>;
}

/** The four engines, sharing connections and rate limits. `env` is the user's environment, for proxy variables. */
export function createEngines({ env }: { readonly env: Environment }): EngineSet {
  const network = openNetwork(env);
  const { close: endPrograms, ...processes } = openProcesses(env);
  return {
    engines: {
      rest: createRestEngine(network),
      graphql: createGraphqlEngine(network),
      command: createCommandEngine(processes.spawn),
      file: createFileEngine(),
    },
    processes,
    async close() {
      await Promise.all([network.close(), endPrograms()]);
    },
  };
}

import {
  type AgentAdapter,
  defineAgentAdapter,
  defineOperation,
  defineProvider,
  defineStrategy,
  type Provider,
  type Strategy,
} from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** What a plugin adds. */
export interface Additions {
  readonly providers?: readonly Provider[];
  readonly strategies?: readonly Strategy[];
  readonly agents?: readonly AgentAdapter[];
}

/** Handed to a plugin that is a function, so that it need depend on no package of Writ's. */
export const PLUGIN_KIT = { defineProvider, defineOperation, defineStrategy, defineAgentAdapter, WritError };

/** The default export of a module that the charter lists under `plugins`. */
export type Plugin = Additions | ((kit: typeof PLUGIN_KIT) => Additions | Promise<Additions>);

import { resolve } from 'node:path';
import { type Charter, findProject, loadCharter } from '@writ/charter';
import { agentShellMark } from '@writ/charter/internal';
import type { Environment, Store } from '@writ/engine-api';
import { createEngines } from '@writ/engines';
import { parseDuration, systemClock, WritError } from '@writ/kernel';
import { homeOf, userOf } from '@writ/kernel/internal';
import { hostTools } from '@writ/mcp';
import { loadCredentials, type Parts, strategyTable } from '@writ/runtime';
import type { Cluster } from '../api/cluster.ts';
import type { WritOptions } from '../api/options.ts';
import type { Notice } from '../api/service.ts';
import { withDeclared } from '../declared/provider.ts';
import type { Additions } from '../plugins/plugin.ts';
import { createTelemetry, type Telemetry } from '../telemetry/telemetry.ts';
import { type Backing, openBacking } from './backing.ts';
import { AGENTS, isFixed, PACK, PROVIDERS, STRATEGIES } from './built-in.ts';
import { type PackSource, packSource } from './pack-source.ts';

/** The parts of one Writ, put together. */
export interface Assembly {
  readonly cwd: string;
  /** The project, if the calls come from other people through a service. */
  readonly served?: string;
  /** That service takes up a run when its turn in a queue comes, so the run need not stay in memory to ask. */
  readonly wakesQueued?: boolean;
  /** The operating-system user. */
  readonly user: () => string;
  /** The variable that shows this process to be in a coding agent's shell, if that is looked for. */
  readonly agentShell: string | undefined;
  readonly packs: PackSource;
  store(): Promise<Store>;
  /** Undefined where this process drives its runs itself. */
  cluster(): Promise<Cluster | undefined>;
  /** The git remote that lanes and primary are pushed to. */
  readonly mirror: string | undefined;
  /** Read anew for each call, so that a long-lived Writ obeys today's `writ.yaml`. */
  project(directory?: string): Promise<Project>;
  /** The parts without the charter's plugins, for what must work while `writ.yaml` is invalid. */
  ownParts(): Parts;
  readonly telemetry: Telemetry | undefined;
  /** Hears what happens with no caller to reply to. */
  readonly onNotice: (notice: Notice) => void;
  /** Fires the triggers that follow runs. It lies above the code that calls it, so it is handed in. */
  readonly announce: Announce;
  /** Aborted by `close`. */
  readonly closing: AbortSignal;
  /** Aborted some time before `closing`, by a service that is stopping. */
  readonly draining?: AbortSignal;
  /** Has `close` wait for this. */
  track(work: Promise<unknown>): void;
  close(): Promise<void>;
}

/** `moved` is the run that this process has just moved, and `signal` interrupts the runs that are started. */
export type Announce = (
  assembly: Assembly,
  about: { readonly project: string; readonly moved?: string; readonly signal?: AbortSignal | undefined },
) => Promise<void>;

export type Project = { readonly charter: Charter; readonly parts: Parts };

/** The project's folder, found without reading `writ.yaml`. */
export const projectOf = ({ served, cwd }: Assembly): string => served ?? findProject(cwd).project;

export function assemble(options: WritOptions, announce: Announce = async () => {}): Assembly {
  const cwd = resolve(options.cwd ?? '.');
  const env = options.env ?? process.env;
  const home = homeOf(env);
  const { engines, processes, close: closeEngines } = createEngines({ env });
  const closing = new AbortController();
  // Packs are fetched before there is a charter, so nothing in one has a say in their login.
  const bare = { project: cwd, env: [], secrets: {}, agents: {}, policy: {} };
  const forgeLogin = async (origin: string) => (await loadCredentials(partsOf(own), bare)).gitLogins.forgeLogin(origin);
  const packs = packSource({ home, logins: { env, forgeLogin }, spawn: processes.spawn });
  const tracked = new Set<Promise<unknown>>();
  const mirror = options.mirror ?? (env.WRIT_MIRROR || undefined);
  let opened: Promise<Backing> | undefined;
  const backing = () => {
    opened ??= openBacking(options, { env, cwd, home }).catch((error) => {
      opened = undefined;
      throw error;
    });
    return opened;
  };
  const store = async () => (await backing()).store;
  const telemetry = createTelemetry(env, store);
  const own = {
    providers: [...PROVIDERS, ...(options.providers ?? [])],
    strategies: [...STRATEGIES, ...(options.strategies ?? [])],
    agents: [...AGENTS, ...(options.agents ?? [])],
  };

  const workspaces: Parts['workspaces'] = async (logins) =>
    (await import('@writ/workspace-git')).createWorkspaces({
      home,
      env,
      spawn: processes.spawn,
      mirror,
      logins,
    });

  const partsOf = (all: Required<Additions>): Parts => ({
    ...all,
    providers: new Map(all.providers.map((each) => [each.name, each])),
    strategies: strategyTable(all.strategies),
    hostTools,
    engines,
    processes,
    store,
    workspaces,
    clock: systemClock,
    env,
    home,
    settleMs: settleTimeOf(env),
  });

  return {
    cwd,
    user: () => userOf(env),
    agentShell: options.detectAgent ? agentShellMark(env) : undefined,
    packs,
    store,
    cluster: async () => (await backing()).cluster,
    mirror,
    async project(directory = cwd) {
      const charter = await loadCharter({ cwd: directory, builtIn: PACK, env, pinned: packs });
      const all =
        charter.plugins.length > 0
          ? await (await import('../plugins/load.ts')).withPlugins(own, charter, isFixed)
          : own;
      const providers = withDeclared(all.providers, charter, { home, isFixed });
      return { charter, parts: partsOf({ ...all, providers }) };
    },
    ownParts: () => partsOf(own),
    telemetry,
    onNotice: options.onNotice ?? warnOfFault,
    announce,
    closing: closing.signal,
    track(work) {
      const settled = work.catch(() => {}).finally(() => tracked.delete(settled));
      tracked.add(settled);
    },
    async close() {
      closing.abort();
      while (tracked.size > 0) await Promise.all(tracked);
      await Promise.all([closeEngines(), telemetry?.close()]);
      await opened?.then(
        (each) => each.store.close(),
        () => {},
      );
    },
  };
}

function warnOfFault({ message, error }: Notice): void {
  if (error) process.emitWarning(`${message}: ${error.message}`);
}

function settleTimeOf({ WRIT_SETTLE: text }: Environment): number | undefined {
  const ms = text ? parseDuration(text) : undefined;
  if (!text || ms !== undefined) return ms;
  throw new WritError('invalid', `WRIT_SETTLE is "${text}", which is not a duration`, {
    hint: 'Write 500ms, 30s or 5m.',
  });
}

import { resolve } from 'node:path';
import type { Charter } from '@writ/charter';
import type { AgentAdapter, AgentFeature, Environment, Footprint } from '@writ/engine-api';
import { didYouMean, WritError } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';

/** An agent that steps can name: an adapter, with what the charter says of it. */
export interface Agent {
  readonly name: string;
  readonly adapter: AgentAdapter;
  readonly command: readonly string[];
  /** The adapter's family, or else the charter's family of the same name as the agent. */
  readonly family: string | undefined;
  /** How long it may print nothing. */
  readonly silenceMs: number;
  footprint(env: Environment): Footprint;
}

type Roster = ReadonlyMap<string, Agent>;

const NOTHING: Footprint = { variables: [], secretVariables: [], hosts: [], state: [], settings: [] };
const SILENCE_MS = 15 * 60_000;
const CREDENTIAL = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;

/** `auto` and `host` stand where an agent's name would, and are none. */
export const isReserved = (name: string): boolean => name === 'auto' || name === 'host';

/** The built-in agents, then the charter's. That is the order in which `auto` considers them. */
export function rosterOf(
  charter: Pick<Charter, 'agents' | 'models' | 'project'>,
  adapters: readonly AgentAdapter[],
): Roster {
  const builtIn = adapters.filter(({ command }) => command).map(({ name }) => name);
  const entries = [...new Set([...builtIn, ...Object.keys(charter.agents)])].map((name): [string, Agent] => {
    const {
      adapter: adapterName = name,
      command: written,
      env = [],
      hosts = [],
      state = [],
      silenceMs = SILENCE_MS,
    } = charter.agents[name] ?? {};
    if (isReserved(name)) {
      throw new WritError('invalid', `an agent cannot be named "${name}"`, { hint: 'Rename it in writ.yaml.' });
    }
    const adapter = adapters.findLast((each) => each.name === adapterName);
    if (!adapter) {
      throw new WritError('invalid', `the agent ${name} needs the adapter "${adapterName}", and there is none`, {
        hint: `In writ.yaml, set its adapter to one of: ${adapters.map((each) => each.name).join(', ')}.`,
      });
    }
    const command = written ?? adapter.command;
    if (!command) {
      throw new WritError('invalid', `the agent ${name} has no command`, {
        hint: `Set agents.${name}.command in writ.yaml.`,
      });
    }
    const footprint = (user: Environment): Footprint => {
      const own = adapter.footprint?.(user) ?? NOTHING;
      return {
        variables: [...own.variables, ...env.filter((variable) => !CREDENTIAL.test(variable))],
        secretVariables: [...own.secretVariables, ...env.filter((variable) => CREDENTIAL.test(variable))],
        hosts: [...own.hosts, ...hosts],
        state: [
          ...own.state,
          ...state.map((path) => resolve(charter.project, path.replace(/^~(?=\/|$)/, user.HOME ?? '~'))),
        ],
        settings: own.settings,
        read: own.read,
      };
    };
    const family = adapter.family?.name ?? (Object.hasOwn(charter.models.families, name) ? name : undefined);
    return [name, { name, adapter, command, family, silenceMs, footprint }];
  });
  return new Map(entries);
}

export function findAgent(roster: Roster, name: string): Agent {
  const agent = roster.get(name);
  if (agent) return agent;
  const known = [...roster.keys()];
  if (isReserved(name)) {
    throw new WritError('invalid', `"${name}" can stand only under "agent"`, {
      hint: `Name one of ${known.join(', ')}.`,
    });
  }
  const hint = didYouMean(name, known) ?? `The agents are ${known.join(', ')}. Add others under "agents" in writ.yaml.`;
  throw new WritError('invalid', `there is no agent "${name}"`, { hint });
}

export function lacking({ adapter }: Agent, features: readonly AgentFeature[]): AgentFeature[] {
  return features.filter((feature) => !adapter.features.includes(feature));
}

export function requireFeatures(agent: Agent, features: readonly AgentFeature[]): Agent {
  const missing = lacking(agent, features);
  if (missing.length === 0) return agent;
  throw new WritError('invalid', `the step needs the feature "${missing.join('", "')}", which ${agent.name} lacks`, {
    hint: 'See what each agent has with: writ agents',
  });
}

/** The path of an agent's program, if it is installed. A relative command starts from the project. */
export function programOf(
  { processes, env }: Pick<Parts, 'processes' | 'env'>,
  project: string,
  { command: [program = ''] }: Agent,
) {
  return processes.which(program, { cwd: project, path: env.PATH ?? '' });
}

/** The variables that hold any agent's key. */
export function agentSecrets(
  charter: Pick<Charter, 'agents'>,
  { agents, env }: Pick<Parts, 'agents' | 'env'>,
): string[] {
  return [
    ...agents.flatMap((adapter) => adapter.footprint?.(env).secretVariables ?? []),
    ...Object.values(charter.agents).flatMap((agent) => agent.env.filter((variable) => CREDENTIAL.test(variable))),
  ];
}

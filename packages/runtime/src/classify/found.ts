import {
  type Command,
  type CommandAction,
  classifyByTable,
  classifyCommand,
  gravity,
  isRead,
  type Reading,
  showWord,
  type Tables,
} from '@writ/commands';
import type { Environment, Provider, ProviderHost } from '@writ/engine-api';
import type { Providers } from '../model/parts.ts';
import { claimantOf } from './claims.ts';
import { requestsIn } from './requests.ts';
import { routedNames } from './route.ts';
import { steered } from './steering.ts';

/** One action of one command in a line. */
export interface FoundAction {
  readonly command: Command;
  readonly classified: CommandAction;
  /** With its provider or program: `git push`, `terraform destroy`, `http post`. Any other program is `command run`. */
  readonly name: string;
  readonly aliases: readonly string[];
  /** Who knows it. A `request` is one that no provider claims, and of a `program` nothing is known. */
  readonly source: 'provider' | 'table' | 'request' | 'read' | 'program';
  readonly provider?: Provider | undefined;
  /** Set for a request, as in `URL.host`, or to the empty text if that is not known. */
  readonly host?: string | undefined;
  /** What a built-in table says of a program that a plugin claims. A floor still judges that. */
  readonly displaced?: readonly FoundAction[];
}

export interface Finder {
  readonly providers: Providers;
  host(provider: Provider): ProviderHost;
  /** The folder from which a table names its resources. */
  readonly root: string;
  readonly tables?: readonly Tables[];
  readonly hasFloors?: boolean;
  /** The command that Writ itself starts, if any. */
  readonly started?: Command | undefined;
  /** The variables that a program gets, if not the host's. */
  envOf?(program: string): Environment;
}

/** What each program in a line does. It judges nothing. Only for Writ's own packages. */
export async function findActions(finder: Finder, reading: Reading): Promise<FoundAction[]> {
  const found: FoundAction[] = [];
  const asking = { ...finder, host: askingOnce(finder.host) };
  for (const command of reading.commands) {
    if (command.kind !== 'builtin') found.push(...(await actionsOf(asking, command, reading)));
  }
  return found;
}

/** The commands of a loop ask git the same questions. */
function askingOnce(hostOf: Finder['host']): Finder['host'] {
  const replies = new Map<string, ReturnType<ProviderHost['run']>>();
  return (provider) => {
    const host = hostOf(provider);
    const run: ProviderHost['run'] = (...call) => {
      const key = JSON.stringify(call);
      const reply = replies.get(key) ?? host.run(...call);
      replies.set(key, reply);
      return reply;
    };
    return { ...host, run };
  };
}

async function actionsOf(finder: Finder, command: Command, reading: Reading): Promise<FoundAction[]> {
  const known = command.kind === 'wrapper' ? [] : await knownActions(finder, command, reading);
  if (known.length > 0) return known;
  const reads = isRead(command);
  const resource = showWord(command.words[0] ?? '');
  const classified = { operation: 'run', effect: reads ? 'read' : 'write', resource } as const;
  return [{ command, classified, name: 'command run', aliases: [], source: reads ? 'read' : 'program' }];
}

async function knownActions(finder: Finder, command: Command, reading: Reading): Promise<FoundAction[]> {
  const { providers, root, tables = [] } = finder;
  const { program } = command;
  const row = (source: FoundAction['source'], classified: CommandAction, provider?: Provider): FoundAction => ({
    command,
    classified,
    source,
    provider,
    ...namesOf(providers, provider?.name ?? program, classified),
  });
  const claimant = claimantOf(providers, program);
  const found: FoundAction[] = [];
  if (claimant) {
    const { provider, classify } = claimant;
    const host = finder.host(provider);
    const actions = await classifyCommand(command, reading, (args, context) => classify(args, host, context));
    found.push(
      ...actions
        .flatMap((each) => steered(each, command, provider, command === finder.started))
        .map((each) => row('provider', each, provider)),
    );
  }
  for (const { provider, classified, host } of await requestsIn(finder, command)) {
    const named = namesOf(providers, provider?.name ?? 'http', classified);
    found.push({ ...row(provider ? 'provider' : 'request', classified, provider), ...named, host });
  }
  // A table can only make graver what a provider knows, and the built-in ones give way to a plugin's claim.
  const givesWay = found.length > 0 && !tables.some((each) => Object.hasOwn(each, program));
  if (givesWay && !(claimant && finder.hasFloors)) return found;
  const [any] = providers.values();
  const host = any && finder.host(any);
  const env = finder.envOf?.(program) ?? host?.env ?? {};
  const tabled = host ? await classifyByTable(command, reading, { host: { ...host, env }, root, tables }) : [];
  const displaced = tabled.map((each) => row('table', each));
  if (givesWay) return found.map((each) => ({ ...each, displaced }));
  const graver = tabled.filter((action) => found.every(({ classified }) => gravity(classified) < gravity(action)));
  return [...found, ...graver.flatMap((each) => steered(each, command)).map((each) => row('table', each))];
}

export function namesOf(providers: Providers, owner: string, { operation, aliases = [] }: CommandAction) {
  return {
    name: `${owner} ${operation}`.trim(),
    aliases: [
      ...aliases.map((alias) => `${owner} ${alias}`),
      ...routedNames(providers, owner, [operation, ...aliases]),
    ],
  };
}

import type { JsonObject } from '@writ/kernel';
import type { Classified } from './classified.ts';
import type { Connection, Endpoint } from './engine.ts';
import type { GitLogins } from './git-login.ts';
import type { Calls, CommandReply, Environment } from './invocation.ts';
import type { Operation, RawRequest, SecretFinder } from './operation.ts';

/** A table of operations on one platform. It does no I/O of its own. */
export interface Provider {
  readonly name: string;
  readonly summary: string;
  readonly operations: readonly Operation[];
  /** A large table, loaded when a name is not among `operations`, and for searching. */
  catalogue?(): Promise<Catalogue>;
  /** How the resource of this action is always written. `validate` warns of a rule's `resource` that cannot fit it. */
  resourceForm?(action: string): ResourceForm | undefined;
  /** Variables that hold its credentials. Their values are kept out of every record and every child process. */
  readonly secretVariables?: readonly string[];
  /** Like `secretVariables`, except that before edition 2 the charter's `env` can pass them on to programs. */
  readonly tokenVariables?: readonly string[];
  /** Recognizes its platform's secrets in the values and output of any step. */
  readonly secretFinder?: SecretFinder;
  /** The other variables that it reads. A host that starts Writ with few variables is told to pass these on. */
  readonly variables?: readonly string[];
  /** Files and folders that hold its credentials, hidden from sandboxed programs. */
  secretPaths?(env: Environment): readonly string[];
  /** Parameters that choose among connections, such as a cluster's `context`. They are handed to `connect`. */
  readonly connectBy?: readonly string[];
  /** Finds its endpoint and credential, once per run. Throws `credential_missing` with a hint if there is none. */
  connect?(host: ProviderHost, choice: JsonObject): Promise<Connection>;
  /** The forges whose tokens git may log in with. */
  readonly forges?: readonly Forge[];
  /** For a login that `connect` cannot find, because the provider's program looks for it. */
  readonly loginCheck?: LoginCheck;
  /** Fills in what the user's environment decides, such as a current context, so that policy judges the real target. */
  complete?(params: JsonObject, host: ProviderHost): Promise<JsonObject>;
  /** The parameters that `complete` reads. It is not called ahead of a step while one of them is still unknown. */
  readonly completeBy?: readonly string[];
  /** The resource of an operation whose parameters leave it to the directory, as `HEAD` does. Asked under edition 2. */
  resourceIn?(
    directory: string,
    operation: string,
    params: JsonObject,
    host: ProviderHost,
  ): Promise<string | undefined>;
  /** Before this edition, a request that it claims keeps its own effect, and only `deny` and `ask` rules see the claim. */
  readonly edition?: 2;
  /** Set if it only stands for other providers. */
  readonly router?: Router;
  /** The programs that it claims. `args` leaves out the program. What it cannot classify must be `destroy`. */
  readonly programs?: Readonly<Record<string, ProgramClassifier>>;
  /** By action name: it `uses` the commits of its directory, so a lane's pending work is committed first, or it `commits`. */
  readonly history?: Readonly<Record<string, 'uses' | 'commits'>>;
  /** Whether a failed command line that it classed as this write left its platform untouched. Default: nobody can tell. */
  wroteNothing?(action: Classified, reply: CommandReply): boolean;
  /** Variables that change what its programs do. A command line that is given one cannot be classified. */
  readonly steeringVariables?: RegExp;
  /** Variables that point its programs at the target that policy judged. A step's program gets them: no credentials. */
  programEnvironment?(env: Environment): Readonly<Record<string, string>>;
  /** Classifies a request to an origin that it claims. For any other origin it returns undefined. */
  classifyRequest?(request: RawRequest, host: ProviderHost): Promise<readonly Classified[] | undefined>;
}

export interface ResourceForm {
  /** For people, such as `OWNER/REPO`. */
  readonly name: string;
  /** How many parts it has, with `/` between them. */
  readonly fewestParts: number;
  readonly mostParts?: number;
  /** A rule's pattern that matches this cannot match such a resource. */
  readonly never?: RegExp;
}

/** Hands each operation to another provider's of the same name. A rule on either name matches both. */
export interface Router {
  /** The names of the providers that it stands for. */
  readonly among: readonly string[];
  /** The parameters that `choose` reads. */
  readonly by: readonly string[];
  /** The provider for these parameters, and the same parameters in its terms. */
  choose(params: JsonObject, host: ProviderHost): Promise<{ provider: string; params: JsonObject } | undefined>;
}

/** A host of git repositories. Git gets its token for exactly its origin, and only if git has no login of its own. */
export interface Forge {
  /** The scheme, host and port of its repositories, as `URL.origin` spells them. Undefined if the user names none. */
  origin(env: Environment): string | undefined;
  /** What comes before `/OWNER/NAME` in its repositories' addresses, if the user's environment sets it up. Default: `origin`. */
  address?(env: Environment): string | undefined;
  /** The name that goes with a token. */
  readonly username: string;
  /** Finds the credential, once per run, and returns what gives today's token. Throws as a provider's `connect` does. */
  connect(host: ProviderHost): Promise<() => Promise<string>>;
  /** What to set if the server at this origin is such a forge: `for Gitea, GITEA_URL=… and GITEA_TOKEN`. */
  setUp(origin: string): string;
  /** Variables that hold its token. They are masked. Before edition 2, the charter's `env` can pass them on to programs. */
  readonly tokenVariables?: readonly string[];
}

export interface LoginCheck {
  /**
   * Tries a login, and changes nothing. With no `need` it tries the project's own, and throws any failure with its remedy.
   * Returns what it found in a few words, or undefined if no login is needed.
   */
  attempt(host: ProviderHost, need?: LoginNeed): Promise<string | undefined>;
  /** A command line or script that matches may set the login up, so a run that has one is not checked ahead. */
  readonly setUpBy?: RegExp;
}

/**
 * What a step that is certain to run will do. Only `credential_missing`, `unauthorized` and `forbidden` keep the run
 * from starting.
 */
export interface LoginNeed {
  /** The address in the `repo` key of the step, or of one around it. */
  readonly repo?: string;
  /** One of the provider's own operations, with the parameters known so far. Without it, `repo` is to be fetched. */
  readonly operation?: { readonly name: string; readonly params: JsonObject; readonly awaited: readonly string[] };
  /** Policy will ask a person first, so an address that the step itself supplies must not be contacted yet. */
  readonly needsApproval: boolean;
}

export type ProgramClassifier = (
  args: readonly string[],
  host: ProviderHost,
  context?: ProgramContext,
) => readonly Classified[] | Promise<readonly Classified[]>;

/** Where a command line runs. With it, a classifier resolves what the words leave open, such as `HEAD`. */
export interface ProgramContext {
  /** Absolute. Undefined if it cannot be known. */
  readonly directory: string | undefined;
  /** Its standard input, if that is known text. */
  readonly input?: string;
  /** The commands that may run before it in the same line. An unknown word is undefined. */
  readonly earlier?: readonly {
    readonly argv: readonly (string | undefined)[];
    readonly directory: string | undefined;
    readonly succeeded: boolean;
  }[];
}

export interface Catalogue {
  /** Every operation, without the cost of building its schemas. */
  readonly entries: readonly Pick<Operation, 'name' | 'summary' | 'effect' | 'transport'>[];
  get(name: string): Operation | undefined;
}

/** The functions through which a provider reads the user's environment. */
export interface ProviderHost {
  readonly env: Environment;
  /** The text of one of the user's own files, such as a kubeconfig, or undefined if it is not there. */
  readFile(path: string): Promise<string | undefined>;
  /** Runs a credential helper with the allow-listed environment and `env`. Undefined if it is not installed. */
  run(argv: readonly string[], env?: Readonly<Record<string, string>>): Promise<CommandReply | undefined>;
  /** For exchanging one credential for another. */
  rest(endpoint: Endpoint): Calls['rest'];
  /** Marks a value as secret, and returns it. The name must be the same each time that the run connects. */
  secret(name: string, value: string): string;
  now(): number;
  /** The address of the project's remote `origin`, if it has one. */
  origin?(): Promise<string | undefined>;
  /** For a provider that runs git: see `withGitLogin`. */
  readonly gitLogins?: GitLogins;
}

export function defineProvider(provider: Provider): Provider {
  return provider;
}

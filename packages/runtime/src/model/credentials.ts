import type { Connection, FoundSecret, GitLogins, Provider, ProviderHost } from '@writ/engine-api';
import type { JsonObject, SecretPlace, Secrets } from '@writ/kernel';
/** One run's secrets, and the connections that use them. */
export interface Credentials {
  readonly secrets: Secrets;
  /** Those of `secrets` that the run came upon, and that the environment cannot give again. */
  readonly learned: Learned;
  /** The variables that no program gets. */
  readonly withheld: readonly string[];
  /** The allow-listed environment for programs. */
  readonly childEnv: Readonly<Record<string, string>>;
  /** The charter's secrets by name. Throws for one that is missing or not declared. */
  secret(name: string): string;
  readonly gitLogins: GitLogins;
  host(provider: Provider): ProviderHost;
  /** Connects once per provider and choice. */
  connect(provider: Provider, params: JsonObject): Promise<Connection>;
}

/** As it is stored. */
export type LearnedSecret = { readonly name: string; readonly value: string; readonly only?: SecretPlace };

/** The secrets that a run comes upon: in what an operation marks, and in what a provider recognizes. */
export interface Learned {
  /** In the order in which they were learned. */
  readonly all: readonly LearnedSecret[];
  add(found: FoundSecret): void;
  /** Restores one that an earlier owner of the run learned. */
  restore(secret: LearnedSecret): void;
}

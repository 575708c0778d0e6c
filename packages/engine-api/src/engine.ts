import type { Json } from '@writ/kernel';
import type { Calls, RestReply, Transport } from './invocation.ts';
import type { Sandbox, SpawnObserver } from './spawn.ts';

/** Performs the invocations of one transport. */
export interface Engine<T extends Transport = Transport> {
  bind(context: EngineContext): Calls[T];
}

export type Engines = { readonly [T in Transport]: Engine<T> };

/** All that an engine knows of the action that it serves. */
export interface EngineContext extends SpawnObserver {
  /** The step's directory. */
  readonly cwd: string;
  /** Ends the work now: programs are stopped, requests are dropped. Its reason is what gets thrown. */
  readonly signal: AbortSignal;
  /** The step is cancelled: programs are stopped and nothing new is sent, but a write in flight is awaited. */
  readonly cancel: AbortSignal;
  /** The step's own time limit replaces the engine's default. */
  readonly timeoutMs?: number;
  readonly connection: Connection;
  /** The allow-listed environment for programs. */
  readonly env: Readonly<Record<string, string>>;
  readonly sandbox?: Sandbox;
  /** Throws `denied` unless this absolute path, with its links resolved, may be used so. */
  checkPath(realPath: string, access: 'read' | 'write'): void;
  /** Throws `denied` unless a redirect may lead to this other origin. */
  checkRedirect(url: URL): void;
  log(stream: 'stdout' | 'stderr' | 'note', text: string): void;
}

/** How a provider reaches its platform. It comes from the user's environment, never from a project file. */
export interface Connection {
  readonly rest?: Endpoint;
  readonly graphql?: Endpoint;
  /** Variables for the provider's own program, such as its token. */
  readonly env?: Readonly<Record<string, string>>;
}

export interface Endpoint {
  readonly url: string;
  /** Sent to this endpoint's origin and to no other, redirects and page links included. */
  headers(): Promise<Readonly<Record<string, string>>>;
  /** Hears of an `authorization` header that got a 401. If `headers` then gives another, the request is sent again. */
  refused?(authorization: string): Promise<void>;
  /** Other addresses of the platform, by name. A request that names one has it in place of `url`. */
  readonly servers?: Readonly<Record<string, string>>;
  /** PEM text. */
  readonly tls?: {
    readonly ca?: string;
    readonly cert?: string;
    readonly key?: string;
    readonly serverName?: string;
    readonly insecure?: boolean;
  };
  readonly limits?: RateLimits;
  /** The platform's own words for a failed reply. */
  explain?(body: Json): string | undefined;
  /** Whether a GraphQL error without a known code says that the server broke down, so that a write may have happened. */
  brokeDown?(message: string): boolean;
}

/** Limits for one origin. They hold whatever a step's `concurrency` says. */
export interface RateLimits {
  /** Requests in flight. */
  readonly concurrency?: number;
  /** Writes go one at a time, at least this far apart. */
  readonly writeIntervalMs?: number;
  /** If this reply means "slow down", how long the origin's queue pauses. `Retry-After` is honoured without it. */
  pauseMs?(reply: RestReply, now: number): number | undefined;
}

import type { ServiceOptions } from '@writ/sdk';

export interface ServeOptions extends ServiceOptions {
  /** The address to listen on. Default: `127.0.0.1`. */
  readonly host?: string;
  /** Default: 7717. With 0 the system picks a free one. */
  readonly port?: number;
  /** Where people reach it, if that is behind a proxy or under a name. Requests for any other name are refused. */
  readonly url?: string;
  /** The folder that holds the page. Without it there is only the API. */
  readonly web?: string;
  /** For each token, and for each address that sends none. Default: 3,000. */
  readonly requestsPerMinute?: number;
}

export interface Server {
  /** The `url` that was given, or else the address that it listens on. No slash ends it. */
  readonly url: string;
  readonly port: number;
  /** Takes no more requests, lets started steps finish, and interrupts its runs. The Writ stays open. */
  close(): Promise<void>;
}

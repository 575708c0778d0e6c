import { failure } from '../api/envelope.ts';
import { type DriveOptions, REQUESTS } from '../api/requests.ts';
import type { Writ } from '../api/writ.ts';
import type { ServerOptions } from './http.ts';

export type { ServerOptions };

const AUDIT = ['search', 'receipt', 'key'] as const;

/** The calls of a Writ, made on a server. One that the server does not offer is refused. */
export type RemoteWrit = Pick<Writ, keyof Writ & keyof typeof REQUESTS> & {
  readonly audit: Pick<Writ['audit'], (typeof AUDIT)[number]>;
};

/** A call that moves a run follows it as a local one would. Its signal stops the following, and the run goes on. */
export function connectWrit(server: ServerOptions): RemoteWrit {
  let client: Promise<ReturnType<typeof import('./client.ts').createClient>> | undefined;
  const callOf =
    (name: string) =>
    (request: object = {}, options: DriveOptions = {}) => {
      client ??= import('./client.ts').then(({ createClient }) => createClient(server));
      return client.then((call) => call(name, request, options)).catch(failure);
    };
  const names = Object.keys(REQUESTS).filter((name) => !name.includes('.'));
  const audit = Object.fromEntries(AUDIT.map((name) => [name, callOf(`audit.${name}`)]));
  return { ...Object.fromEntries(names.map((name) => [name, callOf(name)])), audit } as unknown as RemoteWrit;
}

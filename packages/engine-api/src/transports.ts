import type { Transport } from './invocation.ts';

/** What differs between transports. Code above the engines reads this, and never asks which transport it has. */
export interface TransportTraits {
  /** It works in the step's directory. */
  readonly local: boolean;
  readonly startsPrograms: boolean;
  /** Its resources are paths. */
  readonly takesPaths: boolean;
  /** What must have stopped before a write that has not shown is known not to come. */
  readonly endsWith: 'call' | 'process' | 'server';
  /** The address of a connection that an approval is bound to. */
  readonly endpoint: 'rest' | 'graphql';
}

const remote = { local: false, startsPrograms: false, takesPaths: false, endsWith: 'server' } as const;

export const TRANSPORTS: Readonly<Record<Transport, TransportTraits>> = {
  rest: { ...remote, endpoint: 'rest' },
  graphql: { ...remote, endpoint: 'graphql' },
  command: { local: true, startsPrograms: true, takesPaths: false, endsWith: 'process', endpoint: 'rest' },
  file: { local: true, startsPrograms: false, takesPaths: true, endsWith: 'call', endpoint: 'rest' },
};

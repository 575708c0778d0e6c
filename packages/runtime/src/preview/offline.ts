import type { Charter } from '@writ/charter';
import type { Provider } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';
import type { SimulatedClock } from './clock.ts';

/** The same parts and charter, with no way to the network, a program, a worktree, the store or a credential. */
export function offline(parts: Parts, charter: Charter, clock: SimulatedClock): { parts: Parts; charter: Charter } {
  const engine = { bind: () => refuse };
  const unconnected = ({
    connect: _,
    complete: __,
    loginCheck: ___,
    catalogue,
    router,
    ...provider
  }: Provider): Provider => ({
    ...provider,
    // With no environment, most hosts are nobody's. Such a request stays the router's own.
    ...(router && { router: { ...router, choose: (...args) => router.choose(...args).catch(() => undefined) } }),
    ...(catalogue && { catalogue: () => clock.hold(catalogue()) }),
  });
  const names = Object.keys(charter.secrets);
  return {
    charter: { ...charter, secrets: Object.fromEntries(names.map((name) => [name, { env: `SECRET_${name}` }])) },
    parts: {
      ...parts,
      providers: new Map([...parts.providers].map(([name, provider]) => [name, unconnected(provider)])),
      engines: { rest: engine, graphql: engine, command: engine, file: engine },
      processes: { spawn: refuse, stop: refuse, which: async (program) => program },
      store: refuse,
      workspaces: refuse,
      clock,
      // Each secret reads as it does in the record of a real run.
      env: Object.fromEntries(names.map((name) => [`SECRET_${name}`, `[secret ${name}]`])),
    },
  };
}

async function refuse(): Promise<never> {
  throw new WritError('denied', 'a simulated run reaches nothing outside itself');
}

import type { Provider, ProviderHost } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { faults } from './rule.ts';

/** A machine with no variable, file, program or network. */
const BARE: ProviderHost = {
  env: {},
  readFile: async () => undefined,
  run: async () => undefined,
  rest: () => async () => {
    throw new WritError('network', 'a conformance check reaches no server');
  },
  secret: (_, value) => value,
  now: () => 0,
};

const SECRET = 'a-credential-for-the-check';

/** What the provider as a whole does with the user's environment. */
export const HOST_RULES: Readonly<Record<string, (provider: Provider) => Promise<string[]>>> = {
  'a missing credential is reported with a hint': async ({ connect }) => {
    try {
      await connect?.(BARE, {});
      return [];
    } catch (error) {
      const isTold = error instanceof WritError && error.code === 'credential_missing' && error.data.hint;
      return faults(!isTold && 'connect must throw a WritError with the code credential_missing and a hint');
    }
  },

  "a step's program is handed no credential": async ({ secretVariables = [], programEnvironment }) => {
    const handed = programEnvironment?.(Object.fromEntries(secretVariables.map((name) => [name, SECRET]))) ?? {};
    return faults(
      ...Object.entries(handed).map(([name, value]) => value.includes(SECRET) && `${name} holds a credential`),
    );
  },

  'a command line that it cannot classify is destroy': async ({ programs = {} }) => {
    const found = Object.entries(programs).map(async ([name, classify]) => {
      const actions = await classify(['no-such-command', 'at-all'], BARE);
      return !actions.some(({ effect }) => effect === 'destroy') && `an unknown command of ${name} is not destroy`;
    });
    return faults(...(await Promise.all(found)));
  },

  'it claims no request to another origin': async ({ classifyRequest }) => {
    const claimed = await classifyRequest?.({ method: 'DELETE', url: 'https://unrelated.invalid/thing' }, BARE);
    return faults(claimed !== undefined && 'it classifies a request to unrelated.invalid');
  },

  'its catalogue gives what it lists, and repeats no written operation': async ({ catalogue, operations }) => {
    const table = await catalogue?.();
    return (table?.entries ?? []).flatMap(({ name, effect, transport }) => {
      const row = table?.get(name);
      return faults(
        (row?.effect !== effect || row.transport !== transport) && `"${name}" is not as it is listed`,
        operations.some((written) => written.name === name) && `"${name}" is also a written operation`,
      );
    });
  },
};

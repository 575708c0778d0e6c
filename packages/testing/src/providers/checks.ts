import type { Provider } from '@writ/engine-api';
import { type JsonObject, WritError } from '@writ/kernel';
import { CALL_RULES } from './calls.ts';
import { HOST_RULES } from './host.ts';
import { ROW_RULES } from './rows.ts';
import { sampleOf } from './sample.ts';

export interface ProviderCheck {
  readonly name: string;
  /** Rejects with a WritError that lists each fault. */
  run(): Promise<void>;
}

export interface ProviderCheckOptions {
  /** Parameters by operation name, for those whose valid values cannot be guessed from their schema. */
  readonly examples?: Readonly<Record<string, JsonObject>>;
}

/** The rules that every provider must follow, as checks for any test runner. They reach nothing outside the process. */
export function providerChecks(provider: Provider, { examples = {} }: ProviderCheckOptions = {}): ProviderCheck[] {
  const ofEach = async (faultsOf: (operation: Provider['operations'][number]) => Promise<string[]> | string[]) => {
    const found = provider.operations.map(async (row) =>
      (await faultsOf(row)).map((fault) => `"${row.name}" ${fault}`),
    );
    return (await Promise.all(found)).flat();
  };
  return [
    ...Object.entries(ROW_RULES).map(([name, rule]) => check(name, () => ofEach((row) => rule(row, provider)))),
    // A router's operations are performed by other providers.
    ...Object.entries(provider.router ? {} : CALL_RULES).map(([name, rule]) =>
      check(name, () =>
        ofEach((row) => {
          const params = sampleOf(row, examples[row.name]);
          return params ? rule(row, params) : ['needs valid parameters under "examples"'];
        }),
      ),
    ),
    ...Object.entries(HOST_RULES).map(([name, rule]) => check(name, () => rule(provider))),
  ];
}

function check(name: string, find: () => Promise<readonly string[]>): ProviderCheck {
  return {
    name,
    async run() {
      const faults = await find();
      if (faults.length > 0) throw new WritError('expectation_failed', faults.join('\n'));
    },
  };
}

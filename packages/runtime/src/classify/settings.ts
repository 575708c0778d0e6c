import { type Charter, childEnvironment } from '@writ/charter';
import { tightens } from '@writ/charter/internal';
import { accountVariables } from '@writ/commands';
import type { Classifier, LineSettings } from '../model/action.ts';
import type { Credentials } from '../model/credentials.ts';
import type { Parts } from '../model/parts.ts';

interface Setting {
  readonly parts: Parts;
  readonly charter: Charter;
  readonly credentials: Pick<Credentials, 'host' | 'withheld'>;
  /** Default: the charter's own. */
  readonly policies?: Classifier['policies'];
  readonly capability?: string;
}

/** Only for Writ's own packages. */
export function classifierOf(setting: Setting): Classifier {
  const { parts, charter, credentials, policies = [charter.policy], capability = '' } = setting;
  const lines = lineSettings(parts, charter, policies, credentials.withheld);
  return { ...parts, policies, capability, host: credentials.host, lines };
}

/**
 * What a charter says about command lines. The tables of each further policy can only add to it.
 * Only for Writ's own packages.
 */
export function lineSettings(
  { env }: Pick<Parts, 'env'>,
  charter: Pick<Charter, 'project' | 'env' | 'secrets' | 'edition'>,
  policies: Classifier['policies'],
  withheld: readonly string[],
): LineSettings {
  // A floor's table comes first, so that it names the action and its resource.
  const stated = [...policies.flatMap(({ floors = [] }) => floors), ...policies];
  const tables = stated.flatMap(({ commands = [] }) => commands);
  const usual = childEnvironment(charter, env, { withheld });
  return {
    root: charter.project,
    tables,
    env: usual,
    accountOf(program) {
      const names = accountVariables(program, tables);
      if (names.length === 0) return {};
      const passed = childEnvironment({ ...charter, env: [...charter.env, ...names] }, env, { withheld });
      return Object.fromEntries(Object.entries(passed).filter(([name]) => !Object.hasOwn(usual, name)));
    },
    counts: charter.edition === 2 ? 'always' : policies.some((policy) => tightens({ policy })) ? 'stricter' : 'never',
  };
}

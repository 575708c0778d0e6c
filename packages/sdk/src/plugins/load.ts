import type { Charter } from '@writ/charter';
import type { Provider } from '@writ/engine-api';
import { type ErrorData, invalid, toErrorData, WritError } from '@writ/kernel';
import { strategyTable } from '@writ/runtime';
import { locatePlugin } from './locate.ts';
import { type Additions, PLUGIN_KIT } from './plugin.ts';
import { faultsIn } from './shape.ts';

type All = Required<Additions>;

/**
 * `base` with what the charter's plugins add. A provider of `base` gives way to a plugin's unless it `isFixed`.
 * Throws `invalid`, with every plugin's problems in `failures`.
 */
export async function withPlugins(
  base: All,
  { project, plugins }: Charter,
  isFixed: (provider: Provider) => boolean,
): Promise<All> {
  const fixed = { ...base, providers: base.providers.filter(isFixed) };
  const own = { ...fixed, strategies: [...strategyTable(base.strategies).values()] };
  const owners = new Map(claimsOf(own).map((claim) => [claim, 'Writ itself']));
  const added: Additions[] = [fixed];
  const problems: ErrorData[] = [];
  for (const { name, position } of plugins) {
    try {
      const additions = await loadPlugin(project, name);
      for (const claim of claimsOf(additions)) {
        const owner = owners.get(claim);
        owners.set(claim, owner ?? `the plugin ${name}`);
        if (!owner) continue;
        const message = `the plugin ${name} brings ${claim}, and so does ${owner}`;
        problems.push({ code: 'invalid', message, hint: 'A plugin adds and never replaces.', position });
      }
      added.push(additions);
    } catch (thrown) {
      const error = toErrorData(thrown);
      problems.push(...(error.failures ?? [error]).map((each) => ({ ...each, position })));
    }
  }
  if (problems.length > 0) throw invalid(problems);
  const providers = added.flatMap((each) => each.providers ?? []);
  return {
    providers: [...providers, ...base.providers.filter(({ name }) => !providers.some((each) => each.name === name))],
    strategies: added.flatMap((each) => each.strategies ?? []),
    agents: added.flatMap((each) => each.agents ?? []),
  };
}

async function loadPlugin(project: string, name: string): Promise<Additions> {
  const url = locatePlugin(project, name);
  let exported: unknown;
  try {
    const { default: plugin } = await import(url);
    exported = typeof plugin === 'function' ? await plugin(PLUGIN_KIT) : plugin;
  } catch (cause) {
    const { message } = toErrorData(cause);
    const [, missing] = /^Cannot find package '([^']+)'/.exec(message) ?? [];
    const hint = missing && `Install it in the project: npm install ${missing}`;
    throw new WritError('invalid', `the plugin ${name} failed to load: ${message}`, { cause, hint });
  }
  const faults = faultsIn(exported);
  if (faults.length === 0) return exported as Additions;
  throw invalid(
    faults.map(({ message, hint }) => ({ code: 'invalid', message: `the plugin ${name} ${message}`, hint })),
  );
}

/** The names that only one may hold. A claimed program is among them, since its claimant tells policy what it does. */
function claimsOf({ providers = [], strategies = [], agents = [] }: Additions): string[] {
  return [
    ...providers.map(({ name }) => `the provider "${name}"`),
    ...providers.flatMap(({ programs = {} }) =>
      Object.keys(programs).map((name) => `a claim on the program "${name}"`),
    ),
    ...strategies.map(({ name }) => `the strategy "${name}"`),
    ...agents.map(({ name }) => `the agent adapter "${name}"`),
  ];
}

import { type Charter, matchesName } from '@writ/charter';
import type { AgentAdapter, ModelFamily, Tier } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Agent } from './agents.ts';

export interface ModelCatalogue {
  readonly families: readonly ModelFamily[];
  /** `models.default`, else the family of the first installed agent. */
  readonly default: string | undefined;
  readonly crossFamilyFallback: boolean;
}

/** What the caller runs on, or asks for. */
type ModelWish = { readonly model?: string; readonly provider?: string; readonly tier?: Tier };

export type ModelResolution = {
  readonly source: 'host-model' | 'same-family-fallback' | 'tier-default' | 'config-error';
  readonly family: string | null;
  /** Null leaves it to the agent's own default. */
  readonly model: string | null;
};

/** The one model resolver, for the execution contract and for agent steps. The first match wins. */
export function resolveModel(catalogue: ModelCatalogue, { model, provider, tier }: ModelWish): ModelResolution {
  const named = (name: string | undefined) => catalogue.families.find((family) => family.name === name);
  const byTier = (source: ModelResolution['source'], family: ModelFamily) => ({
    source,
    family: family.name,
    model: (tier && family[tier]) ?? null,
  });
  const own = familyOf(catalogue.families, model);
  if (own && model) return { source: 'host-model', family: own.name, model };
  const same = named(provider);
  if (same) return byTier('same-family-fallback', same);
  const usual = named(catalogue.default);
  const hostNamed = model !== undefined || provider !== undefined;
  if (usual && (!hostNamed || catalogue.crossFamilyFallback)) return byTier('tier-default', usual);
  return { source: 'config-error', family: null, model: null };
}

/** What the adapters declare, overridden key by key by the charter. */
export function modelFamilies({ models }: Pick<Charter, 'models'>, adapters: readonly AgentAdapter[]): ModelFamily[] {
  const declared = new Map(adapters.flatMap(({ family }) => (family ? [[family.name, family]] : [])));
  const names = new Set([...declared.keys(), ...Object.keys(models.families)]);
  return [...names].map((name) => ({ name, match: [], ...declared.get(name), ...models.families[name] }));
}

export function familyOf(families: readonly ModelFamily[], model: string | undefined): ModelFamily | undefined {
  return families.find(({ match }) => model !== undefined && match.some((pattern) => matchesName(pattern, model)));
}

/** The model for an agent that has been chosen. It never leaves that agent's family. */
export function modelFor(
  agent: Agent,
  families: readonly ModelFamily[],
  { model, tier }: Omit<ModelWish, 'provider'>,
): ModelResolution {
  const own = families.find(({ name }) => name === agent.family);
  // A name that no family claims is taken to be the agent's own, such as one behind a gateway.
  const claimed = own && familyOf(families, model);
  const family = { name: agent.name, match: [], ...own, ...(!claimed && { match: ['*'] }) };
  const catalogue = { families: [family], default: family.name, crossFamilyFallback: false };
  const resolution = resolveModel(catalogue, { model, tier, provider: model && family.name });
  if (tier && resolution.model === null) {
    throw new WritError('invalid', `the agent ${agent.name} has no model for the tier ${tier}`, {
      hint: `Set models.families.${family.name}.${tier} in writ.yaml.`,
    });
  }
  return resolution;
}

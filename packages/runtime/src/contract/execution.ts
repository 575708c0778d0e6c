import type { Charter } from '@writ/charter';
import type { Execution, ExecutionRequest } from '../model/execution.ts';
import type { Parts } from '../model/parts.ts';
import type { Plan } from '../model/plan.ts';
import { resolveModel } from '../registry/models.ts';
import { modelCatalogue } from './catalogue.ts';
import { agentWork, CONTRIBUTIONS, contributionsTo } from './contributions.ts';

const SEMANTICS = 'This describes a plan and a resolvable model, not observed execution.';

/**
 * The execution contract for a plan, for a capability that is `unknown`, or with neither for Writ as a whole.
 * Only for Writ's own packages.
 */
export async function resolveExecution(
  parts: Parts,
  charter: Charter,
  request: ExecutionRequest,
  plan?: Plan | 'unknown',
): Promise<Execution> {
  const { strategy = 'auto', tier } = request;
  // An unset shell variable names no host.
  const [hostModel, hostProvider] = [request.hostModel || undefined, request.hostProvider || undefined];
  const catalogue = await modelCatalogue(parts, charter);
  const { source, family, model } = resolveModel(catalogue, { model: hostModel, provider: hostProvider, tier });
  const facts = { ...request, hostModel, hostProvider, source, plan };
  const degradationReason = reasonOf(facts);
  return {
    requestedStrategy: strategy,
    ...modeOf(facts),
    degraded: degradationReason !== null,
    degradationReason,
    resolutionSource: source,
    family,
    model,
    healthStatus: 'unknown',
    semantics: SEMANTICS,
  };
}

/** What a plan or a run echoes: the contract, if a host has asked for one or there is an agent step to speak of. */
export async function executionOf(
  parts: Parts,
  charter: Charter,
  plan: Plan,
  host: ExecutionRequest = {},
): Promise<Execution | undefined> {
  const isWanted = Object.values(host).some(Boolean) || agentWork(plan).length > 0;
  return isWanted ? resolveExecution(parts, charter, host, plan) : undefined;
}

type Facts = ExecutionRequest & { readonly source: Execution['resolutionSource']; readonly plan?: Plan | 'unknown' };
type Mode = Pick<Execution, 'executionMode' | 'effectiveStrategy' | 'capabilitiesActive'>;

function modeOf({ hostDirect, strategy, source, plan }: Facts): Mode {
  if (hostDirect) return { executionMode: 'host-direct', effectiveStrategy: 'host-direct', capabilitiesActive: [] };
  if (strategy === 'prompt-only' || source === 'config-error' || plan === 'unknown') {
    return {
      executionMode: 'writ-prompt-only',
      effectiveStrategy: 'prompt-only',
      capabilitiesActive: ['prompt-envelope'],
    };
  }
  return {
    executionMode: source === 'same-family-fallback' ? source : 'writ-orchestrated',
    effectiveStrategy: 'orchestrated',
    capabilitiesActive: plan ? contributionsTo(plan) : CONTRIBUTIONS,
  };
}

function reasonOf({
  hostDirect,
  strategy,
  source,
  plan,
  hostModel,
  hostProvider,
}: Facts): Execution['degradationReason'] {
  if (hostDirect) return null;
  if (source === 'config-error') return 'no_runnable_model';
  if (plan === 'unknown' && strategy === 'orchestrated') return 'no_plan';
  if (source === 'same-family-fallback') return 'host_model_unavailable';
  return source === 'tier-default' && (hostModel ?? hostProvider) !== undefined ? 'cross_family_fallback' : null;
}

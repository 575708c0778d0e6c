import type { Tier } from '@writ/engine-api';

/** What an embedding host says of itself, and asks for. */
export interface ExecutionRequest {
  /** Default: `auto`. */
  readonly strategy?: 'auto' | 'orchestrated' | 'prompt-only';
  /** The model that the host runs on, such as `claude-sonnet-4-5`. */
  readonly hostModel?: string;
  /** Its family, such as `anthropic`. */
  readonly hostProvider?: string;
  /** Picks the model where the host's own is not used. */
  readonly tier?: Tier;
  /** The host does the work itself, and wants nothing of Writ. */
  readonly hostDirect?: boolean;
}

export type Contribution = 'personas' | 'skills' | 'workflow-routing' | 'prompt-envelope';

/** What Writ would contribute. It is worked out from files, and nothing in it has been observed. */
export type Execution = {
  readonly executionMode: 'writ-orchestrated' | 'same-family-fallback' | 'writ-prompt-only' | 'host-direct';
  readonly requestedStrategy: NonNullable<ExecutionRequest['strategy']>;
  readonly effectiveStrategy: 'orchestrated' | 'prompt-only' | 'host-direct';
  readonly capabilitiesActive: readonly Contribution[];
  /** True exactly when there is a reason. */
  readonly degraded: boolean;
  readonly degradationReason:
    | 'no_runnable_model'
    | 'no_plan'
    | 'host_model_unavailable'
    | 'cross_family_fallback'
    | null;
  readonly resolutionSource: 'host-model' | 'same-family-fallback' | 'tier-default' | 'config-error';
  readonly family: string | null;
  /** With a family, null leaves it to the agent's own default. */
  readonly model: string | null;
  /** No model is called to find out. */
  readonly healthStatus: 'unknown';
  /** The same sentence in every reply. */
  readonly semantics: string;
};

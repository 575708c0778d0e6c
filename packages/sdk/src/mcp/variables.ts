import type { Charter } from '@writ/charter';
import { childVariables } from '@writ/charter/internal';
import type { Parts } from '@writ/runtime';
import { platformTokens } from '@writ/runtime/internal';
import type { WritOptions } from '../api/options.ts';
import { assemble } from '../assembly/assembly.ts';

const OTLP = ['ENDPOINT', 'PROTOCOL', 'HEADERS', 'TIMEOUT'];

/** What Writ reads itself. */
const OWN = Object.values({
  local: ['WRIT_HOME', 'WRIT_MIRROR', 'WRIT_SETTLE', 'WRIT_NO_NODE_DOWNLOAD'],
  cluster: ['WRIT_DATABASE_URL', 'WRIT_TAKEOVER', 'PGUSER', 'PGPASSWORD', 'PGPASSFILE', 'PGSSLMODE'],
  temporal: ['TEMPORAL_ADDRESS', 'TEMPORAL_NAMESPACE', 'TEMPORAL_API_KEY', 'TEMPORAL_TLS'],
  traces: ['OTEL_SDK_DISABLED', 'OTEL_SERVICE_NAME', 'OTEL_RESOURCE_ATTRIBUTES', 'OTEL_TRACES_EXPORTER'],
  sampler: ['OTEL_TRACES_SAMPLER', 'OTEL_TRACES_SAMPLER_ARG'],
  exporter: OTLP.flatMap((name) => [`OTEL_EXPORTER_OTLP_${name}`, `OTEL_EXPORTER_OTLP_TRACES_${name}`]),
}).flat();

type Needs = { readonly charter: Pick<Charter, 'env' | 'secrets' | 'agents'>; readonly parts: Parts };

export async function listVariables(options: WritOptions): Promise<string[]> {
  const assembly = assemble(options);
  try {
    // An invalid charter is for other commands to report.
    const bare = (): Needs => ({ charter: { env: [], secrets: {}, agents: {} }, parts: assembly.ownParts() });
    return [...new Set(variablesOf(await assembly.project().catch(bare)))].sort();
  } finally {
    await assembly.close();
  }
}

function variablesOf({ charter, parts }: Needs): string[] {
  const footprints = parts.agents.flatMap((adapter) => adapter.footprint?.(parts.env) ?? []);
  const providers = [...parts.providers.values()];
  return [
    ...OWN,
    ...childVariables(charter),
    ...[...providers, ...footprints].flatMap(({ variables = [], secretVariables = [] }) => [
      ...variables,
      ...secretVariables,
    ]),
    ...platformTokens(parts),
    ...Object.values(charter.secrets).flatMap((source) => ('env' in source ? source.env : [])),
    ...Object.values(charter.agents).flatMap(({ env }) => env),
  ];
}

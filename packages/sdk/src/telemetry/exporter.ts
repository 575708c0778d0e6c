import { ROOT_CONTEXT, SpanKind, SpanStatusCode, TraceFlags, trace } from '@opentelemetry/api';
import { resourceFromAttributes } from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  type SpanExporter,
  TraceIdRatioBasedSampler,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import type { Environment } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import type { Span } from './model.ts';

export interface Exporter {
  send(span: Span): void;
  close(): Promise<void>;
}

/** Shorter than the standard's 10 seconds, since a command waits this long at its end if the collector is down. */
const TIMEOUT_MS = 2000;
/** Room for the spans of a wide run, which end faster than they can be sent. */
const QUEUE = 50_000;

/** Sends spans by OTLP over HTTP. The provider is not registered, so an embedding program keeps its own. */
export async function openExporter(env: Environment, onFault: (error: Error) => void): Promise<Exporter> {
  const sender = await otlp(env);
  const exporter: SpanExporter = {
    export: (spans, done) =>
      sender.export(spans, (result) => {
        if (result.error) onFault(result.error);
        done(result);
      }),
    shutdown: () => sender.shutdown(),
  };
  const attributes = { 'service.name': 'writ', ...pairsOf(env.OTEL_RESOURCE_ATTRIBUTES) };
  let next = { trace: '', id: '' };
  const provider = new TracerProvider({
    resource: resourceFromAttributes({
      ...attributes,
      'service.name': env.OTEL_SERVICE_NAME || attributes['service.name'],
    }),
    // By the trace's id alone, so that every process that drives a run decides alike.
    sampler: new TraceIdRatioBasedSampler(ratioOf(env)),
    idGenerator: { generateTraceId: () => next.trace, generateSpanId: () => next.id },
    spanProcessors: [new BatchSpanProcessor({ exporter, maxQueueSize: QUEUE })],
  });
  const tracer = provider.getTracer('writ');
  return {
    send(span) {
      const { name, parent, error } = span;
      next = span;
      const context = parent
        ? trace.setSpanContext(ROOT_CONTEXT, { traceId: span.trace, spanId: parent, traceFlags: TraceFlags.SAMPLED })
        : ROOT_CONTEXT;
      const options = { kind: SpanKind[span.kind], startTime: new Date(span.start), attributes: span.attributes };
      const made = tracer.startSpan(name, options, context);
      if (error) made.setAttribute('error.type', error).setStatus({ code: SpanStatusCode.ERROR });
      made.end(new Date(span.end));
    },
    close: () => provider.shutdown(),
  };
}

async function otlp(env: Environment) {
  const setting = (name: string) => env[`OTEL_EXPORTER_OTLP_TRACES_${name}`] || env[`OTEL_EXPORTER_OTLP_${name}`];
  const protocol = setting('PROTOCOL') || 'http/protobuf';
  if (protocol !== 'http/protobuf' && protocol !== 'http/json')
    throw new WritError('invalid', `the OTLP protocol must be http/protobuf or http/json, not ${protocol}`);
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  const base = (env.OTEL_EXPORTER_OTLP_ENDPOINT || 'http://localhost:4318').replace(/\/$/, '');
  return new OTLPTraceExporter({
    url: env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || `${base}/v1/traces`,
    headers: pairsOf(setting('HEADERS')),
    timeoutMillis: Number(setting('TIMEOUT')) || TIMEOUT_MS,
  });
}

function ratioOf({ OTEL_TRACES_SAMPLER: sampler = '', OTEL_TRACES_SAMPLER_ARG: ratio }: Environment): number {
  if (sampler.endsWith('always_off')) return 0;
  return sampler.endsWith('traceidratio') && ratio && !Number.isNaN(Number(ratio)) ? Number(ratio) : 1;
}

/** Reads `a=1,b=2`, whose values are percent-encoded. */
function pairsOf(text = ''): Record<string, string> {
  const pairs = text.split(',').map((pair) => pair.split(/=(.*)/s).map((part) => decodeURIComponent(part.trim())));
  return Object.fromEntries(pairs.filter(([name, value]) => name && value !== undefined));
}

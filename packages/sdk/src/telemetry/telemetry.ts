import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Environment, Store } from '@writ/engine-api';
import { toErrorData } from '@writ/kernel';
import type { ShownEvent } from '@writ/runtime';
import type { Answered } from '../api/service.ts';
import type { Exporter } from './exporter.ts';

export interface Telemetry {
  /** A listener for the events of one owner's time with one run. */
  observer(): (event: ShownEvent) => void;
  request(answered: Answered): void;
  /** Sends what is left. */
  close(): Promise<void>;
}

/** Undefined unless OpenTelemetry's standard variables ask for traces. Nothing is loaded until there is one. */
export function createTelemetry(env: Environment, store: () => Promise<Store>): Telemetry | undefined {
  const hasEndpoint = env.OTEL_EXPORTER_OTLP_ENDPOINT || env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  const exporters = (env.OTEL_TRACES_EXPORTER || (hasEndpoint ? 'otlp' : 'none')).split(/\s*,\s*/);
  if (!exporters.includes('otlp') || env.OTEL_SDK_DISABLED?.toLowerCase() === 'true') return undefined;

  let opened: Promise<Exporter> | undefined;
  let queue = Promise.resolve();
  let warned = false;
  const warn = (error: unknown) => {
    if (!warned) process.emitWarning(`traces were not sent: ${toErrorData(error).message}`, 'WritWarning');
    warned = true;
  };
  /** In order, and apart from the run, which no fault here may touch. */
  const later = (work: (exporter: Exporter) => void | Promise<void>) => {
    opened ??= import('./exporter.ts').then(({ openExporter }) => openExporter(env, warn));
    queue = Promise.all([opened, queue])
      .then(([exporter]) => work(exporter))
      .catch(warn);
  };

  return {
    observer() {
      let tracing: Promise<(event: ShownEvent) => void> | undefined;
      return (event) => {
        if (event.type === 'step.log') return;
        later(async ({ send }) => {
          tracing ??= import('./runs.ts').then(async ({ traceRun }) => traceRun(await store(), event, send));
          (await tracing)(event);
        });
      };
    },
    request: (answered) => later(async ({ send }) => send((await import('./requests.ts')).requestSpan(answered))),
    async close() {
      if (opened) later((exporter) => exporter.close());
      await queue;
      // Node prints a warning on its next tick, which a command that exits at once would never reach.
      if (warned) await nextTurn();
    },
  };
}

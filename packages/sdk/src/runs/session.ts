import type { Override } from '@writ/charter';
import { toErrorData, WritError } from '@writ/kernel';
import type { SessionOptions } from '@writ/runtime';
import type { Caller, DriveOptions } from '../api/requests.ts';
import type { Assembly, Project } from '../assembly/assembly.ts';
import { loaderFor } from '../catalogue/sources.ts';

/** A service wakes its runs when they are due, so one with a longer wait need not be held in memory. */
const SERVICE_SITS_OUT_MS = 10_000;

export function sessionOptions(
  assembly: Assembly,
  { charter }: Project,
  request: Caller & { readonly yes?: boolean },
  options: DriveOptions = {},
): SessionOptions {
  const yesBy = whoSaysYes(assembly, request);
  return {
    signal: options.signal ? AbortSignal.any([options.signal, assembly.closing]) : assembly.closing,
    onEvent: tellAll([assembly.telemetry?.observer(), options.onEvent]),
    drain: assembly.draining,
    ...maxInlineWait(assembly, options),
    ...(assembly.wakesQueued && options.detach && !options.onEvent && { sitOutLocks: false, wokenForLocks: true }),
    yesBy,
    load: loaderFor({ charter, cwd: charter.project, actor: 'agent' }),
  };
}

/** Which waits a call sits out before it replies. */
export function maxInlineWait({ served }: Assembly, { sitOutMs }: DriveOptions) {
  return served
    ? { sitOutMs: SERVICE_SITS_OUT_MS, sitOutLocks: true }
    : { sitOutMs, sitOutLocks: sitOutMs === undefined };
}

/** The person whose yes answers policy, if the request has one. */
export function whoSaysYes(assembly: Assembly, request: Caller & { readonly yes?: boolean }): string | undefined {
  if (!request.yes) return undefined;
  refuseAgent(request, 'answer for a person');
  return callerName(assembly, request);
}

/** The caller's reason to pass rules, if the request has one. */
export function overrideOf(assembly: Assembly, request: Caller & { readonly override?: string }): Override | undefined {
  if (request.override === undefined) return undefined;
  refuseAgent(request, 'override a rule');
  return { by: callerName(assembly, request), groups: request.groups, reason: request.override };
}

export function callerName(assembly: Assembly, { by, actor }: Caller): string {
  return by ?? (actor === 'agent' ? 'agent' : assembly.user());
}

export function refuseAgent({ actor }: Caller, what: string): void {
  if (actor === 'agent') throw new WritError('denied', `an agent cannot ${what}`, { hint: 'Ask a person to do it.' });
}

/** A listener that throws is dropped with a warning. The run must not depend on who watches it. */
function tellAll(given: readonly DriveOptions['onEvent'][]): DriveOptions['onEvent'] {
  const listeners = new Set(given.filter((each) => each !== undefined));
  if (listeners.size === 0) return undefined;
  return (event) => {
    for (const listener of listeners) {
      try {
        listener(event);
      } catch (error) {
        listeners.delete(listener);
        process.emitWarning(`onEvent threw, and is told nothing more: ${toErrorData(error).message}`);
      }
    }
  };
}

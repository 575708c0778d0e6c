import { toErrorData, WritError } from '@writ/kernel';
import type { RunView, SessionOptions, Started } from '@writ/runtime';
import type { Caller, DriveOptions, Envelope } from '../api.ts';
import type { Assembly, Project } from '../assembly.ts';
import { loaderFor } from '../catalogue/sources.ts';
import { failure, refusal } from '../envelope.ts';
import { outcomeOf, viewRun } from './lookup.ts';

/** A service wakes its runs when they are due, so one with a longer wait need not be held in memory. */
const SERVICE_SITS_OUT_MS = 10_000;

/** The reply to a call that sets a run going: at once with `detach`, and otherwise once the run has stopped. */
export async function follow(
  assembly: Assembly,
  options: DriveOptions | undefined,
  begin: () => Promise<Started>,
): Promise<Envelope<RunView>> {
  const beginning = begin();
  const replying = beginning.then(async ({ id, stopped, shown }) => {
    assembly.track(stopped);
    const fault = options?.detach ? undefined : await stopped.then(() => undefined, toErrorData);
    if (!fault) return outcomeOf(await viewRun(assembly, id, undefined, options?.detach ? undefined : shown));
    // In a cluster a fault here does not stop the run.
    const hint = (await assembly.cluster())
      ? fault.hint
      : `The run is interrupted. Once that is mended: writ resume ${id}`;
    return refusal({ ...fault, hint }, await viewRun(assembly, id).catch(() => null));
  });
  assembly.track(replying);
  return replying.catch(failure);
}

export function sessionOptions(
  assembly: Assembly,
  { charter }: Project,
  request: Caller & { readonly yes?: boolean },
  options: DriveOptions = {},
): SessionOptions {
  if (request.yes) refuseAgent(request, 'answer for a person');
  return {
    signal: options.signal ? AbortSignal.any([options.signal, assembly.closing]) : assembly.closing,
    onEvent: tellAll([assembly.telemetry?.observer(), options.onEvent]),
    drain: assembly.draining,
    ...patienceOf(assembly, options),
    yesBy: request.yes ? callerName(assembly, request) : undefined,
    load: loaderFor({ charter, cwd: charter.project, actor: 'agent' }),
  };
}

/** Which waits a call sits out before it replies. */
export function patienceOf({ served }: Assembly, { sitOutMs }: DriveOptions) {
  return served
    ? { sitOutMs: SERVICE_SITS_OUT_MS, sitOutLocks: true }
    : { sitOutMs, sitOutLocks: sitOutMs === undefined };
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

import { toErrorData } from '@writ/kernel';
import type { RunView, Started } from '@writ/runtime';
import { failure, refusal } from '../api/envelope.ts';
import type { Envelope } from '../api/replies.ts';
import type { DriveOptions } from '../api/requests.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { dispatcherOf } from '../dispatch/choose.ts';
import { outcomeOf, viewRun } from '../runs/lookup.ts';
import { sitOut } from './sit-out.ts';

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
    if (!fault && options?.wait && !options.detach) return sitOut(assembly, id, options);
    if (!fault) return outcomeOf(await viewRun(assembly, id, undefined, options?.detach ? undefined : shown));
    const hint = (await dispatcherOf(assembly)).outlivesCaller
      ? fault.hint
      : `The run is interrupted. Once that is mended: writ resume ${id}`;
    return refusal({ ...fault, hint }, await viewRun(assembly, id).catch(() => null));
  });
  assembly.track(replying);
  return replying.catch(failure);
}

import type { WritError } from '@writ/kernel';
import type { Step } from '../model/context.ts';

/** Does the work under a deadline that also passes after `ms` on the run's clock, with `late` as its reason. */
export async function withTimeLimit<T>(step: Step, ms: number, late: WritError, work: (step: Step) => Promise<T>) {
  const [limit, done] = [new AbortController(), new AbortController()];
  step.run.parts.clock.sleep(ms, done.signal).then(
    () => limit.abort(late),
    () => {},
  );
  try {
    return await work({ ...step, deadline: AbortSignal.any([step.deadline, limit.signal]) });
  } finally {
    done.abort();
  }
}

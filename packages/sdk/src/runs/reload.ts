import { WritError } from '@writ/kernel';
import type { Plan, RunState, Session } from '@writ/runtime';
import { type Resumption, readShown } from '@writ/runtime';
import { isSamePlan } from '@writ/runtime/internal';
import type { Mend } from '../api/cluster.ts';
import type { Assembly } from '../assembly/assembly.ts';
import { onCommit } from '../catalogue/commit.ts';
import { compileTarget } from '../catalogue/sources.ts';

type Start = RunState['start'];

/** What the runtime needs to carry a mend out. The session is given up if the capability cannot be read. */
export async function rewindFor(
  assembly: Assembly,
  session: Session,
  mend: Mend | undefined,
): Promise<Resumption['rewind']> {
  if (!mend) return undefined;
  const { reload, text, ...rest } = mend;
  try {
    return { ...rest, plan: reload ? await planAsItIsNow(assembly, session.run.state.start, text) : undefined };
  } catch (error) {
    await session.release();
    throw error;
  }
}

/** Whether a reload would change what the run does. A capability that is gone or does not compile cannot be reloaded. */
export async function hasCapabilityChanged(assembly: Assembly, run: string): Promise<boolean> {
  const { start, plan } = await readShown(await assembly.store(), run);
  const today = await planAsItIsNow(assembly, start).catch(() => undefined);
  return today !== undefined && !isSamePlan(plan, today);
}

async function planAsItIsNow(assembly: Assembly, start: Start, text?: string): Promise<Plan> {
  const project = await assembly.project(start.project);
  // The first release did not record what a run was started from.
  const byName = Object.hasOwn(project.charter.capabilities, start.capability) ? start.capability : null;
  const capability = start.source === undefined ? byName : start.source;
  const target = text !== undefined ? { text } : capability !== null && { capability };
  if (!target) {
    throw new WritError('invalid', `run ${start.run} has no capability file to read again`, {
      hint: 'Start a new run. Over MCP, HTTP and the SDK, resume also takes the new "text".',
    });
  }
  const reader = { cwd: start.cwd, actor: start.actor, served: assembly.served };
  const { plan } = await compileTarget(project, reader, target);
  return start.repo ? onCommit(plan, start.repo) : plan;
}

import { digest } from '@writ/kernel';
import type { PlanAhead, WriteAhead } from '../model/ahead.ts';
import { actorOf, type Run, type Step } from '../model/context.ts';
import { type Coming, comingSteps } from '../model/state/coming.ts';
import { stepName } from '../model/state/names.ts';
import { shownPath } from '../model/state/paths.ts';
import { lineage } from '../model/state/state.ts';
import { isFetched, judgeClone } from '../placement/remote.ts';
import { targetOf } from '../placement/target.ts';
import { commandsBehind } from '../workers/gates/compile.ts';
import { gatesAreContained } from '../workers/gates/kinds.ts';
import type { Foreseen, Outlook } from '../workers/kind.ts';
import { operationAhead } from '../workers/operation/ahead.ts';
import { kindOf } from '../workers/table.ts';

const MOST_WRITES = 200;
const MOST_STEPS = 2000;
const TIME_LIMIT_MS = 20_000;

/** What a run that waits for approval still means to write. It performs no step, so what a read will tell is unknown. */
export async function lookAhead(run: Run): Promise<PlanAhead | undefined> {
  const waits = [...run.state.working].flatMap(({ wait }) => (wait?.reason === 'approval' ? wait : []));
  if (waits.length === 0) return undefined;
  const deadline = AbortSignal.timeout(TIME_LIMIT_MS);
  const unrecorded = { ...run, record() {} };
  const tree = { willChange: false };
  const writes: WriteAhead[] = [];
  let [looked, more] = [0, false];
  for (const coming of comingSteps(run.state)) {
    more = writes.length >= MOST_WRITES || ++looked > MOST_STEPS || deadline.aborted;
    if (more) break;
    const { node, knows, repeats } = coming;
    const step = { run: unrecorded, node, cancel: deadline, deadline };
    for (const write of await writesOf(step, { knows, tree })) {
      const isListed =
        write.operation === 'repo' &&
        writes.some(({ operation, resource }) => operation === 'repo' && resource === write.resource);
      if (!isListed && !waitsFor(coming, write))
        writes.push({
          step: shownPath(node.path),
          stepName: stepName(node),
          ...write,
          covered: write.covered && !repeats,
        });
    }
  }
  const shown: WriteAhead[] = JSON.parse(JSON.stringify(writes));
  // Sealed first, since the hash of a short secret would give it away.
  const whole = run.credentials.secrets.seal({ waits: waits.map((wait) => wait.digest ?? null), writes: shown });
  return { digest: digest(whole), writes: shown, ...(more && { more }) };
}

/** A step that cannot be foreseen is left out, and so asks when it is reached. */
async function writesOf(step: Step, outlook: Outlook): Promise<Foreseen[]> {
  const { item } = step.node;
  if (item.kind !== 'primitive') return [];
  const foresee = async (look: () => Promise<Foreseen | undefined> | Foreseen | undefined) => {
    try {
      return await look();
    } catch {
      return undefined;
    }
  };
  const preparing = [await foresee(() => cloneAhead(step, outlook))];
  for (const work of commandsBehind(step.run.state.plan, item))
    preparing.push(await foresee(() => operationAhead(work, step, outlook, gatesAreContained(step))));
  const own = await foresee(() => kindOf(item.work).ahead?.(item.work, step, outlook));
  return [...preparing.filter((each) => each?.verdict !== 'allow'), own].filter((each) => each !== undefined);
}

function cloneAhead(step: Step, { knows }: Outlook): Foreseen | undefined {
  const isKnown = lineage(step.node).every(({ item }) => knows([item.repo?.url ?? null, item.repo?.ref ?? null]));
  const { repo } = isKnown ? targetOf(step) : {};
  if (!repo || isFetched(step.run, repo)) return undefined;
  const { operation, action, effect, resource, verdict, params } = judgeClone(step.run, repo.url, actorOf(step)).record;
  return { operation, action, effect, resource, verdict, params, knownLater: [], covered: verdict !== 'deny' };
}

/** Whether its step already shows it, as what it waits for. */
function waitsFor({ node: { wait } }: Coming, { action, resource }: Foreseen): boolean {
  if (wait?.reason === 'in_doubt') return true;
  return wait?.write
    ? wait.write.action === action && wait.write.resource === resource
    : action === 'git clone' && !!wait;
}

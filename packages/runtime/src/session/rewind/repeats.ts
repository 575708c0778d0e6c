import type { PlanItem } from '@writ/engine-api';
import { digest, WritError } from '@writ/kernel';
import { describeAction } from '../../model/action.ts';
import type { Run } from '../../model/context.ts';
import { runNoted } from '../../model/notes.ts';
import type { Plan } from '../../model/plan.ts';
import { itemsOf } from '../../model/plan.ts';
import { stepName } from '../../model/state/names.ts';
import { shownPath } from '../../model/state/paths.ts';
import type { Node } from '../../model/state/state.ts';
import { isUndone, undoneRoot, writesWithin } from '../../model/state/writes.ts';
import type { RunNotes } from '../../model/stored/notes.ts';
import { stepDigest, writeDigest } from '../../operations/reuse.ts';
import { changedGates } from './compare.ts';
import { isPlatformWrite, isUnder, standingWrites } from './writes.ts';

const MOST_LISTED = 20;

/** What goes into `reusable`, and a line for each thing that a person must confirm first. */
export async function weighRepeats(run: Run, plan: Plan, taken: { keys: string[]; cleanedUp: readonly Node[] }) {
  const { state } = run;
  const [isTakenBack, isCleanedUp] = [isUnder(taken.keys), isUnder(taken.cleanedUp.map(({ key }) => key))];
  const steps = new Map(state.nodes.values().map((node) => [node.key, node]));
  const earlier = new Map(runNoted(state, 'reusable')?.map((each) => [each.key, each]));
  const stated = new Set(itemsOf(plan).map(workDigest));
  const reusable: RunNotes['reusable'][number][] = [];
  const freed: string[] = [];
  const whyAgain = (node: Node) =>
    node === undoneRoot(state) || writesWithin(state, node).some(({ key }) => isUndone(state, key))
      ? 'they were undone'
      : 'its onFailure or finally has written';
  const repeats = taken.cleanedUp.map(
    (node) => `${nameOf(node)} starts again and repeats its writes, because ${whyAgain(node)}`,
  );

  for (const { intent, holder } of standingWrites(run)) {
    const { key, endpoint } = intent;
    if (holder !== undefined && isCleanedUp(holder)) continue;
    if (holder === undefined || !isTakenBack(holder)) {
      reusable.push(...[earlier.get(key)].filter((each) => each !== undefined));
      continue;
    }
    const node = steps.get(holder.replace(/#.*/s, ''));
    const what = nameOf(node ?? { path: intent.step, parent: undefined, index: -1 });
    if (isPlatformWrite(intent)) {
      reusable.push({ key, endpoint, write: writeDigest(run, intent), step: node && stepDigest(run, node) });
      if (holder !== key) freed.push(key);
      if (node && !stated.has(workDigest(node.item)))
        repeats.push(`${what} has changed or is gone, and its ${describeAction(intent)} stays as it was sent`);
    } else if (!intent.idempotent && (!node || isOperation(node))) {
      repeats.push(`${what} runs ${describeAction(intent)} again`);
    }
  }
  for (const node of steps.values()) {
    const isAgent = node.item.kind === 'primitive' && node.item.work.type === 'agent' && node.status === 'succeeded';
    if (isAgent && isTakenBack(node.key) && !isCleanedUp(node.key))
      repeats.push(`${nameOf(node)} gives its task to an agent again`);
  }
  const gates = changedGates(state.plan, plan).map((gate) => `the gate "${gate}" has changed or is gone`);
  return { reusable, freed, toConfirm: [...new Set([...gates, ...repeats])] };
}

export function needsConfirmation(lines: readonly string[], command: string): WritError {
  const shown = lines.slice(0, MOST_LISTED).map((line) => `\n  - ${line}`);
  const rest = lines.length > MOST_LISTED ? `\n  and ${lines.length - MOST_LISTED} more` : '';
  return new WritError('needs_confirmation', `going on needs your yes:${shown.join('')}${rest}`, {
    hint: `If that is what you want: ${command} --yes`,
  });
}

const nameOf = (node: Pick<Node, 'path' | 'parent' | 'index'>) =>
  node.path ? `step "${stepName(node) ?? shownPath(node.path)}"` : 'the whole capability';
const workDigest = (item: PlanItem) => (item.kind === 'primitive' ? digest(item.work) : '');
/** A gate only judges, and a land that has nothing new to merge does nothing. */
const isOperation = ({ item }: Node) => item.kind === 'primitive' && item.work.type === 'operation';

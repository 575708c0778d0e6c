import type { Json } from '@writ/kernel';
import { didYouMean, shellWord, WritError } from '@writ/kernel';
import { createLocks } from '../../drive/locks.ts';
import { describeAction } from '../../model/action.ts';
import type { Run } from '../../model/context.ts';
import type { Reloaded, Rewind } from '../../model/events.ts';
import { noteRun } from '../../model/notes.ts';
import type { Plan } from '../../model/plan.ts';
import { numberedPath } from '../../model/state/names.ts';
import { shownPath } from '../../model/state/paths.ts';
import { undoneCompounds, wasCleanedUp } from '../../model/state/reopen.ts';
import type { Node } from '../../model/state/state.ts';
import { isCompound, lineage, nodesBelow } from '../../model/state/state.ts';
import { undoneRoot } from '../../model/state/writes.ts';
import { unanswered } from '../../schedule/hold.ts';
import { chooseFailed, chooseRedone, keptApprovals, stepsNamed } from './choose.ts';
import { isSamePlan } from './compare.ts';
import { reloaded } from './reload.ts';
import { needsConfirmation, weighRepeats } from './repeats.ts';
import { chooseSupplied } from './supply.ts';

/** What `resume --reload`, `--from` and `--failed` ask for. */
export interface RewindRequest {
  readonly id: string;
  readonly by: string;
  /** The capability as it is now. */
  readonly plan?: Plan | undefined;
  /** A step's id or path. */
  readonly from?: string | undefined;
  readonly failed?: boolean | undefined;
  /** The output of a step that was settled as done without one. */
  readonly supply?: { readonly step: string; readonly output: Json } | undefined;
}

/** The part of `run.resumed` that takes the run back, and what must follow once it is recorded. */
export interface Prepared {
  readonly event: { readonly rewind: Rewind } & Partial<Reloaded>;
  finish(): Promise<void>;
}

/** Works out what a request takes back, and changes nothing. Undefined if it asks for no more than a plain resume. */
export async function prepareRewind(
  run: Run,
  request: RewindRequest,
  confirmed: boolean,
): Promise<Prepared | undefined> {
  const { state } = run;
  const { root } = state;
  refuseInDoubt(run);
  const hasChanged = request.plan !== undefined && !isSamePlan(state.plan, request.plan);
  const plan = (hasChanged && request.plan) || state.plan;
  const from = request.from === undefined ? [] : findFrom(run, numberedPath(state, request.from));
  const retry = request.failed && root ? chooseFailed(root) : [];
  const supply = request.supply && chooseSupplied(state, request.supply);
  if (!hasChanged && !supply && from.length + retry.length === 0 && !undoneRoot(state)) return undefined;

  const replaced = hasChanged ? await reloaded(run, plan) : undefined;
  const choice = chooseRedone(run, plan, from);
  const approvals = (taken: readonly Node[]) =>
    hasChanged && root ? [...keptApprovals(root, new Set(taken)), ...unanswered(state)] : [];
  const touched = [
    ...choice.redone,
    ...choice.reopened,
    ...retry,
    ...approvals(choice.redone),
    ...(supply?.steps ?? []),
  ];
  const cleanedUp = outermost([
    ...touched.flatMap((node) => [...lineage(node)].filter(isCompound).filter(wasCleanedUp)),
    ...[state.status === 'failed' ? root : undefined, ...retry].flatMap(undoneCompounds),
    ...choice.redone.flatMap(cleanedUpWithin),
    ...[undoneRoot(state) ?? []].flat(),
  ]);
  const redone = outermost([...choice.redone, ...cleanedUp]);
  const keys = [...redone.map(({ key }) => key), ...choice.staleKeys];
  const { reusable, freed, toConfirm } = await weighRepeats(run, plan, { keys, cleanedUp });
  if (toConfirm.length > 0 && !confirmed) throw needsConfirmation(toConfirm, commandFor(run, request));

  const locked = redone.flatMap(within).filter(({ children }) => children?.lock !== undefined);
  const paths = (nodes: readonly Node[]) => [...new Set(nodes.map(({ path }) => path))];
  const rewind = {
    id: request.id,
    by: request.by,
    // A step that keeps its key finds its write done, and only takes the new output.
    forget: paths(outermost([...redone, ...(supply?.steps ?? [])])),
    supplied: supply?.supplied,
    retry: paths(retry),
    reopen: paths(choice.reopened),
    renew: keys,
    askAgain: paths(approvals(redone)),
  };
  return {
    event: { rewind, ...replaced },
    async finish() {
      noteRun(run, 'reusable', reusable);
      for (const key of freed) noteRun(run, `reused ${key}`, null);
      await run.flush();
      for (const node of locked) await createLocks(run).leave(node);
    },
  };
}

function refuseInDoubt({ id, state }: Run): void {
  const [intent] = state.unsettled.values();
  if (!intent) return;
  const message = `nobody has seen how ${describeAction(intent)} in step "${shownPath(intent.step)}" ended`;
  throw new WritError('conflict', message, { hint: `Settle that first, with: writ resume ${id}` });
}

function findFrom({ id, state }: Run, name: string): Node[] {
  const found = state.root ? stepsNamed(state.root, name) : [];
  // A called capability may use the same id.
  const exact = found.filter(({ path }) => shownPath(path) === name);
  if (found.length > 0) return exact.length > 0 ? exact : found;
  const known = state.nodes.values().flatMap(({ item, path }) => [item.id ?? shownPath(path)]);
  const hint = [didYouMean(name, [...new Set(known)]), `See: writ show ${id}`].filter(Boolean).join(' ');
  throw new WritError('invalid', `no step "${name}" has started in run ${id}`, { hint });
}

function commandFor({ id }: Run, { plan, from, failed }: RewindRequest): string {
  const flags = [plan && '--reload', from !== undefined && `--from ${shellWord(from)}`, failed && '--failed'];
  return [`writ resume ${id}`, ...flags.filter(Boolean)].join(' ');
}

const within = (node: Node): Node[] => [node, ...nodesBelow(node).flatMap(within)];
const cleanedUpWithin = (node: Node) => within(node).filter(isCompound).filter(wasCleanedUp);

function outermost(nodes: readonly Node[]): Node[] {
  const all = new Set(nodes);
  return [...all].filter(({ parent }) => !parent || !lineage(parent).some((each) => all.has(each)));
}

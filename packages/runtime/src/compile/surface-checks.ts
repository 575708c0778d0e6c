import { isTemplated, type Topology } from '@writ/doctrine';
import type { PlanItem } from '@writ/engine-api';
import { didYouMean } from '@writ/kernel';
import { itemsWithin } from '../model/plan.ts';
import { hasLanes } from '../model/topology.ts';
import { type Compilation, report, warn } from './context.ts';

/** Reports the steps that cannot work under a topology, and warns of those that may not do what was meant. */
export function checkSurfaces(into: Compilation, root: PlanItem, items: readonly PlanItem[], topology: Topology): void {
  checkLandings(into, items, topology);
  checkPlaces(into, root, topology, false);
  for (const item of items) checkItem(into, item, topology);
}

function checkItem(into: Compilation, item: PlanItem, topology: Topology): void {
  if (item.executionTarget === 'repo_root') {
    warn(into, item.position, 'this step runs in your own checkout (repo_root), outside any lane');
  }
  if (hasLanes(topology) || item.kind === 'primitive' || item.completion === undefined) return;
  const oneByOne = item.strategy.name === 'sequential' || item.strategy.options?.concurrency === 1;
  if (oneByOne || !item.children.some((child) => lanesWithin(child).length > 0)) return;
  const hint = 'Set "topology: lanes", or remove "completion".';
  report(
    into,
    item.position,
    `a race between lanes is not possible under "${topology}", where they share one tree`,
    hint,
  );
}

/** A called capability is left out, since its caller may give it a lane. */
function checkPlaces(into: Compilation, item: PlanItem, topology: Topology, inLane: boolean): void {
  const hasLane = inLane || item.lane !== undefined;
  const isGate = item.kind === 'primitive' && item.work.type === 'gate';
  if (item.executionTarget === 'lane' && hasLanes(topology) && !inLane && lanesWithin(item).length === 0 && !isGate) {
    report(into, item.position, 'the step is to run in its lane, and has no lane', 'Add "lane".');
  }
  if (item.kind === 'primitive') return;
  for (const child of [...item.children, item.onFailure, item.finally])
    if (child) checkPlaces(into, child, topology, hasLane);
}

/** Only names that are written out can be checked. */
function checkLandings(into: Compilation, items: readonly PlanItem[], topology: Topology): void {
  const lanes = items.flatMap(ownLane);
  if (lanes.length === 0) return;
  const lands = items.flatMap((item) =>
    item.kind === 'primitive' && item.work.type === 'land' ? [{ lane: String(item.work.lane), item }] : [],
  );
  for (const { lane, item } of lanes.some(isTemplated) ? [] : lands) {
    if (isTemplated(lane) || lanes.includes(lane)) continue;
    report(into, item.position, `no step works in a lane "${lane}"`, didYouMean(lane, lanes));
  }
  if (!hasLanes(topology) || lands.some(({ lane }) => isTemplated(lane))) return;
  const isLanded = (lane: string) => lands.some((land) => land.lane === lane || isTemplated(lane));
  const covered = new Set(items.filter(({ lane }) => lane !== undefined).flatMap((item) => [...itemsWithin(item)]));
  for (const parent of items) {
    if (parent.kind === 'primitive' || covered.has(parent)) continue;
    for (const [index, child] of parent.children.entries()) {
      const earlier = parent.strategy.name === 'sequential' ? parent.children.slice(index - 1, index) : [];
      const declared = child.needs?.length ? parent.children.filter(({ key }) => child.needs?.includes(key)) : [];
      const needed = [...earlier, ...declared];
      const own = lanesWithin(child);
      const lane = needed.flatMap(lanesWithin).find((each) => !isLanded(each) && !own.includes(each));
      if (lane === undefined || !(declared.length > 0 || (own.length === 0 && usesPrimary(child)))) continue;
      const message = `lane "${lane}" is never landed, so this step does not see its files`;
      warn(into, child.position, message, `Add a step "land: ${lane}" before it, or give it "lane: ${lane}".`);
    }
  }
}

function usesPrimary(item: PlanItem): boolean {
  if ((item.executionTarget ?? 'primary') !== 'primary') return false;
  if (item.kind === 'compound') return item.call !== undefined || item.children.some(usesPrimary);
  return !['set', 'wait', 'approve', 'land', 'undo'].includes(item.work.type);
}

function lanesWithin(item: PlanItem): string[] {
  return [...itemsWithin(item)].flatMap(ownLane);
}

/** The agent of `onConflict` only visits the lane that is landed. */
function ownLane(item: PlanItem): string[] {
  const isVisit = item.kind === 'primitive' && item.work.type === 'agent' && item.work.mends;
  return item.lane === undefined || isVisit ? [] : [String(item.lane)];
}

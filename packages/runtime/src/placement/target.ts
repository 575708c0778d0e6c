import type { Selector } from '@writ/doctrine';
import type { Template, TreeName } from '@writ/engine-api';
import { quoteValue, WritError } from '@writ/kernel';
import type { RunContext } from '../model/context.ts';
import type { Target } from '../model/place.ts';
import { rendered } from '../model/state/scope.ts';
import { lineage, type Node } from '../model/state/state.ts';
import { hasLanes, SURFACES, type Surface, topologyOf } from '../model/topology.ts';

/** Where a step stands in a run, which need not be live. */
export type Standing = { readonly run: Pick<RunContext, 'state'>; readonly node: Node };

/** What a selector stands for where a step stands. Without one, the nearest `executionTarget` or `lane` decides. */
export function targetOf(step: Standing, selector?: Selector, named?: string): Target {
  const { run, node } = step;
  const holder = (key: 'lane' | 'repo') => lineage(node).find(({ item }) => item[key] !== undefined);
  const chosen = selector ?? selectorOf(node);
  const topology = topologyOf(run.state.plan);
  const surface = SURFACES[chosen][topology];

  const laned = chosen === 'lane' ? holder('lane') : undefined;
  const lane = named ?? (laned ? textOf(run, laned, laned.item.lane, 'lane') : null);
  const remote = surface === 'repo_root' ? undefined : holder('repo');
  const { url, ref } = remote?.item.repo ?? {};
  const repo = remote && {
    url: textOf(run, remote, url, 'repo'),
    ref: ref === undefined ? undefined : textOf(run, remote, ref, 'ref'),
  };
  const trees: Record<Surface, TreeName | undefined> = {
    primary: { kind: repo || hasLanes(topology) ? 'primary' : 'checkout' },
    lane: lane === null ? undefined : { kind: 'lane', lane },
    coord: { kind: 'coord' },
    repo_root: { kind: 'checkout' },
  };
  return { surface, lane, repo, tree: trees[surface] };
}

/** Names a tree within a run, for notes and turns. */
export function treeKey({ repo, tree }: Pick<Target, 'repo' | 'tree'>): string {
  return JSON.stringify([tree?.kind, tree && 'lane' in tree ? tree.lane : null, repo?.url, repo?.ref]);
}

export function describeTarget({ surface, lane }: Target): string {
  if (surface === 'candidate') return `the merge of lane "${lane}"`;
  return surface === 'lane' && lane !== null ? `lane "${lane}"` : surface;
}

/** Fills a template that names something. */
export function textOf(run: Standing['run'], node: Node, template: Template | undefined, key: string): string {
  const value = rendered(template ?? null, { state: run.state, node });
  if (typeof value === 'number' || (typeof value === 'string' && value !== '')) return String(value);
  throw new WritError('expression', `"${key}" must be a name, and ${template} is ${quoteValue(value)}`);
}

function selectorOf(node: Node): Selector {
  for (const { item } of lineage(node)) {
    if (item.executionTarget !== undefined) return item.executionTarget as Selector;
    if (item.lane !== undefined) return 'lane';
  }
  return 'primary';
}

/** Whether a step works in a worktree of Writ's own. It fills no template, so it can be asked before the step starts. */
export function isInWorktree({ run, node }: Standing): boolean {
  if (selectorOf(node) === 'repo_root') return false;
  return hasLanes(topologyOf(run.state.plan)) || lineage(node).some(({ item }) => item.repo !== undefined);
}

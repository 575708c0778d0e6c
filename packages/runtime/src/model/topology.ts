import type { Selector, Topology } from '@writ/doctrine';
import type { Plan } from './plan.ts';

export type Surface = 'primary' | 'lane' | 'coord' | 'repo_root';
/** What is read or written: the product, or records of status and review. */
export type Artifact = 'code' | 'status';

/** The surface that each `executionTarget` stands for under each topology. */
export const SURFACES = {
  primary: { 'single-branch': 'primary', lanes: 'primary', coord: 'primary', 'lanes-with-coord': 'primary' },
  lane: { 'single-branch': 'primary', lanes: 'lane', coord: 'primary', 'lanes-with-coord': 'lane' },
  coord: { 'single-branch': 'primary', lanes: 'primary', coord: 'coord', 'lanes-with-coord': 'coord' },
  repo_root: { 'single-branch': 'repo_root', lanes: 'repo_root', coord: 'repo_root', 'lanes-with-coord': 'repo_root' },
} as const satisfies Record<Selector, Record<Topology, Surface>>;

export const topologyOf = ({ surfaces }: Plan): Topology => surfaces?.topology ?? 'single-branch';
export const hasLanes = (topology: Topology): boolean => SURFACES.lane[topology] === 'lane';
export const hasCoord = (topology: Topology): boolean => SURFACES.coord[topology] === 'coord';

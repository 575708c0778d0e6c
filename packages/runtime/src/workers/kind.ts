import type { OperationWork, Work } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import type { Judgement } from '../classify/classify.ts';
import type { Compiler, Rules } from '../compile/context.ts';
import type { WriteAhead } from '../model/ahead.ts';
import type { RunContext, Step } from '../model/context.ts';
import type { PlannedStep } from '../model/plan-view.ts';
import type { SimulatedCall } from '../model/simulation.ts';
import type { Coming } from '../model/state/coming.ts';
import { knownLater } from '../model/state/later.ts';
import type { Node } from '../model/state/state.ts';
import type { StepDetail, StepView } from '../model/views.ts';
import type { Overlay } from '../operations/overlay.ts';

/** All that the runtime knows of one kind of step. */
export interface Kind<W extends Work = Work> {
  /** From each of its spellings in a capability to its work. */
  readonly compile: Partial<Rules>;
  work(work: W, step: Step): Json | Promise<Json>;
  /** Finds what gives the JSON Schema of its output, for `validate` and `writ types`. Default: it may be anything. */
  output?(work: W, compiler: Compiler): (() => JsonObject) | Promise<() => JsonObject>;
  /** Before the run begins, for a step that is certain to run. It throws what would stop that step. */
  check?(work: W, ahead: Ahead): Promise<void>;
  /** In place of `work` under `writ plan`. Default: the step is planned, and its output is known later. */
  plan?(work: W, step: Step, planner: Planner): Json | Promise<Json>;
  /** Its `work` starts no agent and waits for nobody, so a trial performs it in a worktree. */
  readonly triable?: boolean;
  /** What a plan says of a step that it did not reach. Default: nothing. */
  planUnreached?(work: W, run: RunContext): Promise<PlanFinding>;
  /** What its step would write, for a run that waits before it. It sends nothing. Default: nothing. */
  ahead?(work: W, step: Step, outlook: Outlook): Promise<Foreseen | undefined> | Foreseen | undefined;
  /** In place of `work` under `writ test`. Default: `work`. */
  simulate?(work: W, step: Step, simulator: Simulator): Json | Promise<Json>;
  /** What it adds to its step, wherever a run is shown. */
  view?(node: Node): Partial<StepView> | undefined;
  /** What it adds where the step is shown whole. */
  detail?(node: Node): Partial<StepDetail>;
  /** Rows to show below its step, for work that it starts itself. */
  rowsBelow?(node: Node, heading: Pick<StepView, 'path' | 'depth'>): StepView[];
}

/** A step that has not begun. */
export interface Ahead {
  readonly run: RunContext;
  /** What its templates can read by now. */
  readonly names: JsonObject;
  /** Throws if policy denies the operation or it has no credential. Returns the verdict, if the request is valid. */
  checkOperation(work: OperationWork): Promise<Judgement | undefined>;
  /** Throws if the step has a `repo` that git cannot log in to. */
  checkClone(): Promise<void>;
  /** Throws `program_missing` unless it is on the PATH of the run's programs. */
  requireProgram(program: string): Promise<void>;
}

export type Foreseen = Omit<WriteAhead, 'step'>;

export interface Outlook extends Pick<Coming, 'knows'> {
  /** Shared by all steps. Once set, an earlier one may change the files and refs that a later one names. */
  readonly tree: { willChange: boolean };
}

export type PlanFinding = Pick<PlannedStep, 'state'> & Partial<PlannedStep>;

export interface Planner {
  /** An earlier step would have written by now. */
  hasWrites: boolean;
  readonly findings: Map<Node, PlanFinding>;
  /** By tree. */
  readonly overlays: Map<string, Overlay>;
  /** The repositories in which a trial has passed over a step that would change files. */
  readonly untried: Set<string>;
}

export interface Simulator {
  /** Gives the stand-in's output over the usual one, or throws its error. Undefined if there is neither. */
  ask(step: Step, call: Omit<SimulatedCall, 'step'>, usual?: JsonObject): Promise<Json | undefined>;
  /** Keeps the simulated time still until this real work is done. */
  hold<T>(work: Promise<T>): Promise<T>;
}

/** Ends a step of a plan without an output. */
export function leavePlanned({ node }: Step, { findings }: Planner, finding?: Partial<PlanFinding>): never {
  findings.set(node, { state: 'planned', ...finding });
  throw knownLater();
}

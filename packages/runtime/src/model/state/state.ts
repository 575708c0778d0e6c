import type { Override } from '@writ/charter';
import type { Change, Compound, PlanItem, Primitive, ProcessGroup, RunStatus, StepStatus } from '@writ/engine-api';
import type { ErrorData, Json, JsonObject } from '@writ/kernel';
import type { PlanAhead, WriteAhead } from '../ahead.ts';
import type { Answer, Ending, EventOf, Large, Rewind, Timed, Wait } from '../events.ts';
import type { Plan } from '../plan.ts';

/** What a run's events add up to. Only `fold`, which applies one event, changes it. */
export interface RunState {
  /** The first event, with what reloads have replaced. */
  start: Timed<EventOf<'run.started'>>;
  plan: Plan;
  status: RunStatus;
  endedAt: number | undefined;
  wakeAt: number | undefined;
  prunedAt?: number;
  /** How long some step has been at work, up to the latest event. */
  activeMs: number;
  latestAt: number;
  error: ErrorData | undefined;
  root: CompoundNode | undefined;
  /** By path. */
  readonly nodes: Map<string, Node>;
  /** The nodes that wait for the driver: unsettled primitives, and compounds in the queue for a lock. */
  readonly working: Set<Node>;
  /** The open compounds that look again after each change. */
  readonly watching: Set<CompoundNode>;
  readonly vars: Map<string, Json>;
  /** In a rehearsal, the variables that only a real run can know. */
  readonly varsKnownLater: Set<string>;
  /** The output of each write that succeeded, by key. */
  readonly written: Map<string, Json>;
  /** What an undo goes through, by key and oldest first. */
  readonly writes: Map<string, Write>;
  /** The items of each `for` that has written, by its key. A write is known by its item's index, so they must stay. */
  readonly lists: Map<string, readonly Json[]>;
  /** The intent of each write whose outcome is not known, by key. */
  readonly unsettled: Map<string, Intent>;
  /** By digest. */
  readonly answers: Map<string, Answered>;
  /** Every answer ever given, oldest first. A resume forgets none of these. */
  readonly history: PastAnswer[];
  /** The changes that each wait for approval showed when it first asked, by its digest. */
  readonly firstShown: Map<string, Timed<{ readonly changes: readonly Change[] }>>;
  /** The reasons that people have given to pass rules. */
  overrides: readonly Override[];
  /** What it still meant to write when it last stopped to wait. */
  ahead: PlanAhead | undefined;
  /** The plan that each person last approved, by their name. */
  readonly planApprovals: Map<string, PlanApproval>;
  readonly notes: Map<string, Json>;
  /** How often a compound was started anew, by its key. It sets the keys of its writes apart. */
  readonly restarts: Map<string, number>;
  /** Each time that the run was taken back, oldest first. */
  readonly rewinds: (Rewind & { readonly reloaded: boolean })[];
  /** The `approve` steps that a reload has asked again, by path. */
  askedAgain: readonly string[];
}

/** The latest answer to a question, with those before it where several people must approve. */
export type Answered = Timed<Answer> & { readonly earlier?: readonly Timed<Answer>[] };

/** An answer, with the step that got it and what that step asked. */
export type PastAnswer = Timed<Answer> & {
  readonly path: string;
  readonly stepName: string | undefined;
  readonly reason: Wait['reason'];
  readonly message: string | undefined;
  /** The key of the write that it is about. */
  readonly key: string | undefined;
};

/** A write that has, or may have, changed something. */
export interface Write {
  readonly key: string;
  readonly intent: Timed<EventOf<'action.began'>>;
  /** Its step's path with items by their names, as they were then. */
  readonly stepName?: string | undefined;
  /** The locks that its step was under, from the outermost in. */
  readonly locks: readonly string[];
  /** `failed` only if it can fail halfway. */
  outcome: 'succeeded' | 'failed' | 'unknown';
  output: Json;
}

/** `unused` holds the writes that it still covers, by their places in the plan. */
export type PlanApproval = { readonly answer: Answer; readonly unused: Map<number, WriteAhead> };

export type Intent = Timed<EventOf<'action.began'>> & {
  readonly key: string;
  /** The error that its sender got, such as a lost connection. */
  readonly error?: ErrorData | undefined;
};

/** One start of one plan item, which strategies call a turn. An item that is repeated has a node for each. */
export type Node = PrimitiveNode | CompoundNode;

interface PrimitiveNode extends NodeBase {
  readonly item: Primitive;
  readonly children?: undefined;
}

export interface CompoundNode extends NodeBase {
  readonly item: Compound;
  readonly children: Children;
}

interface NodeBase {
  readonly path: string;
  /** Its item's label, with the values that it had as it started. */
  readonly label: string;
  /** The path without attempts. Writes are keyed by it. */
  readonly key: string;
  readonly parent: CompoundNode | undefined;
  /** Among the parent's children; -1 for the root and for handlers. */
  readonly index: number;
  /** The same child's turn before this one. */
  readonly earlier: Node | undefined;
  /** Which turn of that child it is, from 1, and the same without those that only tried again. */
  readonly turn: number;
  readonly distinctTurn: number;
  readonly round: number;
  readonly bindings: JsonObject | undefined;
  readonly sets: JsonObject | undefined;
  readonly memo: Json | undefined;
  status: StepStatus;
  met: boolean;
  output: Json;
  /** Where a large output is stored. `output` is null if it was not loaded. */
  largeOutput: Large | undefined;
  error: ErrorData | undefined;
  startedAt: number;
  endedAt: number | undefined;
  closing: Ending | undefined;
  wait: Wait | undefined;
  /** Its latest wait for named approvers. One of them may answer while another has set the step looking again. */
  asked?: Wait | undefined;
  wrote: boolean;
  action: EventOf<'action.began' | 'action.denied'> | undefined;
  /** The actions without a key that have begun and not ended, by operation. */
  openActions: readonly string[] | undefined;
  notes: Map<string, Json> | undefined;
  groups: ProcessGroup[] | undefined;
}

export interface Children {
  /** False until the compound has passed its `if`. */
  opened: boolean;
  /** It still waits for its lock, or for the runs ahead in its queue. */
  queued: boolean;
  lock: string | undefined;
  definitions: readonly PlanItem[];
  items: readonly Json[] | undefined;
  names: readonly string[] | undefined;
  after: readonly (readonly number[])[] | undefined;
  inputs: JsonObject | undefined;
  round: number;
  turns: Node[];
  latest: (Node | undefined)[];
  readonly active: Set<Node>;
  firstUnstarted: number;
  /** Turns that count towards completion, and the first of them. */
  counted: number;
  winner: Node | undefined;
  /** Failed turns without `continueOnError`. */
  failed: number;
  onFailure: Node | undefined;
  finally: Node | undefined;
  decisions: string[];
}

export const isCompound = (node: Node): node is CompoundNode => node.children !== undefined;
export const isSettled = (node: Node): boolean => node.endedAt !== undefined;
export const sizeOf = ({ children }: CompoundNode): number => (children.items ?? children.definitions).length;

export function childAt({ children }: CompoundNode, index: number): PlanItem {
  const child = children.definitions[children.items ? 0 : index];
  if (!child) throw new RangeError(`there is no child ${index}`);
  return child;
}

/** Whether it must look again after each change in the run. */
export function watches({ item, children }: CompoundNode): boolean {
  return item.strategy.watches === true || children.definitions.some(({ dispatch }) => dispatch !== undefined);
}

/** What became of a child that never had a turn. */
export function unstartedStatus(node: CompoundNode): StepStatus {
  const ending = node.closing?.status ?? (isSettled(node) ? node.status : undefined);
  if (ending === undefined) return 'pending';
  const cutShort = ending === 'cancelled' || (ending === 'succeeded' && node.item.completion !== undefined);
  return cutShort ? 'cancelled' : 'skipped';
}

/** How many steps failed under `continueOnError`. One that failed because of a step within it counts once. */
export function toleratedFailures(node: Node | undefined): number {
  if (node?.status === 'failed' && node.met && !node.children?.items) return 1;
  return node ? nodesBelow(node).reduce((sum, child) => sum + toleratedFailures(child), 0) : 0;
}

/** A node and then its ancestors. */
export function* lineage(node: Node): Generator<Node> {
  for (let at: Node | undefined = node; at; at = at.parent) yield at;
}

/** A compound's turns, and then its handlers. */
export function nodesBelow({ children }: Node): Node[] {
  return children ? [...children.turns, children.onFailure, children.finally].filter((node) => node !== undefined) : [];
}

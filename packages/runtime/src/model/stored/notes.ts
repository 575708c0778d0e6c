import type { Json, JsonObject } from '@writ/kernel';
import type { StoredError } from './charter.ts';
import type { AgentTask, Budget, Texts } from './plan.ts';

/** What a worker needs again if its step is resumed, by the note's name. */
export interface StepNotes {
  task: AgentTask & { continues?: Conversation };
  agent: {
    agent: string;
    reason: 'named' | 'session' | 'fallback' | 'best_record' | 'exploring' | 'poor_record' | 'insufficient_signal';
    detail?: string;
  };
  model: { source: string; family: string | null; model: string | null };
  /** How many of its fallback agents the step has gone through. */
  fallbacks: number;
  /** The tree before the agent's first turn. */
  before: { commit: string | null; tree: string };
  /** The latest turn in which the agent began to act. */
  acting: number;
  'at work': boolean;
  conversation: Conversation;
  usage: Usage;
  /** How long its turns have taken, in milliseconds. */
  duration: number;
  [turn: `turn ${number}`]: Conversation & { text: string; data?: Json; model?: string; queued: Texts };
  [attempt: `attempt ${number}`]: {
    changes: readonly { path: string; status: 'added' | 'modified' | 'deleted' }[];
    verdicts: readonly Verdict[];
  };
  [call: `call ${string}`]: CallNote;
  /** What the agent is told of a call that waited for a person. */
  [call: `result ${string}`]: { text: string };
  [call: `hand-off ${string}`]: { agent: string; model: string | null; text: string };
  /** A merge that has passed its gates. With it, a resumed land can tell whether primary has moved. */
  passed: { merge: { onto: string; tip: string; commit: string }; verdicts: readonly Verdict[] };
}

/** Facts that outlive any one step, by the note's name. */
export interface RunNotes {
  /** As `resume` has changed it. */
  budget: Budget;
  /** What all agents have reported. `unmetered` names the steps whose cost is not in it. */
  usage: Usage & { unmetered: Texts };
  /** The writes of the steps that were taken back, by their keys, with digests of each write and of its step. */
  reusable: readonly { key: string; write: string; step?: string; endpoint?: string }[];
  /** The key of the step that has taken such a write for its own. */
  [key: `reused ${string}`]: string | null;
  [tree: `tree ${string}`]: TreeNote;
  [tree: `untrusted ${string}`]: true;
  /** The git tree that the work began from, where no branch says so. */
  [treeAndLane: `base ${string}`]: string;
  /** The refs that the run has asked of a remote, in order. */
  [url: `repo ${string}`]: readonly (string | null)[];
  [urlAndRef: `fetching ${string}`]: boolean;
  /** A step's latest verdicts on a lane. */
  [step: `verdicts ${string}`]: {
    lane: string;
    url?: string;
    verdicts: readonly (Pick<Verdict, 'gate' | 'verdict' | 'message' | 'tree'> & { step: string })[];
  };
}

/** As a step's last finished turn left it. `session` is the adapter's, and absent if the agent keeps none. */
export type Conversation = { agent: string; session?: JsonObject };
type Usage = { inputTokens: number | null; outputTokens: number | null; usd: number | null };

/** A tool call or a hand-off, and how it stands. */
export type CallNote = {
  /** The same when a turn that was cut short asks again, so that no write or finished hand-off is repeated. */
  name: string;
  label: string;
  request?: { provider: string; operation: string; params: JsonObject };
  transport?: 'rest' | 'graphql' | 'command' | 'file';
  status: 'running' | 'waiting' | 'succeeded' | 'failed' | 'cancelled';
  /** Left out if it is large. */
  output?: Json;
  error?: StoredError;
  startedAt: number;
  endedAt?: number;
};

type Verdict = {
  gate: string;
  verdict: 'pass' | 'fail' | 'cannot_evaluate';
  reason: string | null;
  message: string;
  severity: 'blocking' | 'warn';
  surface: 'primary' | 'lane' | 'coord' | 'repo_root' | 'candidate';
  lane: string | null;
  commit: string | null;
  tree: string | null;
  log: string;
};

/** A worktree that the run has made. */
export type TreeNote = {
  tree: { kind: 'checkout' | 'primary' | 'coord' } | { kind: 'lane' | 'candidate'; lane: string };
  repo?: { url: string; ref?: string };
  branch: string;
  /** The git directory that holds the branch. */
  repository: string;
  /** The commit that a lane began at. */
  base?: string;
  /** The branch's tip, once it has left its base. */
  commit?: string;
  /** The lane's steps leave checkpoints. In a lane that was made without, each step leaves a commit. */
  checkpoints?: boolean;
  /** A commit of the lane's files, while its branch lacks some. */
  pending?: string;
  /** A line for each step that the pending work came from. */
  work?: readonly WorkLine[];
  /** The commit of the pending work that was made as the run stopped. It is taken back if the run goes on. */
  provisional?: string;
  /** The tip of a lane when it was last landed. */
  landed?: string;
  /** Why the files that are left in it could not be committed. */
  problem?: string;
};

/** A `prompt` says what the work is for, and a `command` how it was done. */
export type WorkLine = { kind: 'prompt' | 'command' | 'other'; text: string };

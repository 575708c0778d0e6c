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
  /** How long this attempt and those before it have worked, in milliseconds, where the step has a time limit. */
  worked: number;
  /** What the attempt first says to the agent, and what its work is measured from if not the tree's base. */
  opening: { prompt: string | null; since?: string };
  /** What the gates said of a tree that was changed by hand. Null if it was not. */
  'by hand': StepNotes[`attempt ${number}`] | null;
  /** `writ continue` may still queue a turn. */
  listening: boolean;
  [prompt: `queued ${number}`]: { id: string; text: string; by: string };
  [turn: `turn ${number}`]: Conversation & { text: string; data?: Json; model?: string; queued: Texts };
  [attempt: `attempt ${number}`]: {
    changes: readonly { path: string; status: 'added' | 'modified' | 'deleted' }[];
    verdicts: readonly Verdict[];
  };
  [call: `call ${string}`]: CallNote;
  /** What the agent is told of a call that waited for a person. */
  [call: `result ${string}`]: { text: string };
  [call: `hand-off ${string}`]: { agent: string; model: string | null; text: string };
  /** An undo has dealt with the write that has this key. */
  [write: `through ${string}`]: true;
  /** The files that its latest operation wrote. */
  written: readonly { path: string; sha256: string }[];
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
  /** How a failed agent step with gates left its tree. `task` is a digest of its prompt. */
  [key: `left ${string}`]: {
    step: string;
    startedAt: number;
    task: string;
    before: string;
    tree: string;
    conversation?: Conversation;
    answer?: { text: string; data: Json; model: string | null };
  };
  /** The key that the run's root had when `writ undo` took writes of it back. */
  undone: string;
  /** By the key of a write: the run's own, or one of the run that it undoes. */
  [write: `undo ${string}`]: UndoNote;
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

/** What a run that `writ continue` starts is handed by the one before it. */
export type Continued = {
  run: string;
  /** The run whose worktrees and branches it works in. */
  trees: string;
  /** What was known of those trees. They are its first notes. */
  notes: JsonObject;
  conversation?: Conversation;
  /** For an agent that was not part of that conversation: what was asked, the last answer, and the tree before the work. */
  task: string;
  summary: string;
  before?: string;
};

/** A tool call or a hand-off, and how it stands. */
export type CallNote = {
  /** The same when a turn that was cut short asks again, so that no write or finished hand-off is repeated. */
  name: string;
  label: string;
  /** What the agent has asked a person. */
  question?: string;
  request?: { provider: string; operation: string; params: JsonObject };
  transport?: 'rest' | 'graphql' | 'command' | 'file';
  status: 'running' | 'waiting' | 'succeeded' | 'failed' | 'cancelled';
  /** Left out if it is large. */
  output?: Json;
  error?: StoredError;
  startedAt: number;
  endedAt?: number;
};

export type Verdict = {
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
  /** The commit of its last `git draft`, or null if that had nothing to send. */
  draft?: string | null;
  /** A draft stands for all of its work, so the run's end commits nothing there. */
  accounted?: boolean;
  /** The key of the one step that has written to a clone's primary. Null once there are more. */
  soleWriter?: string | null;
  /** Why the files that are left in it could not be committed. */
  problem?: string;
};

/** A `prompt` says what the work is for, and a `command` how it was done. */
export type WorkLine = { kind: 'prompt' | 'command' | 'other'; text: string };

/** How far one write has been undone. A thing with no `action` was found as it had been before the write. */
export type UndoNote = {
  step: string;
  stepName?: string;
  operation: string;
  undone: readonly { subject: string; action: string | null }[];
  left: readonly { subject: string; reason: string }[];
};

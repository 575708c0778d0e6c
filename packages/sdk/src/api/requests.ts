import type { Actor } from '@writ/engine-api';
import type { Json, JsonObject } from '@writ/kernel';
import type { ShownEvent } from '@writ/runtime';
import * as z from 'zod';
import type { Role } from './access.ts';
import { madeOnFirstUse } from './first-use.ts';
import { stricterOverWire } from './wire.ts';

export const RUN_STATUSES = ['running', 'waiting', 'interrupted', 'succeeded', 'failed', 'cancelled'] as const;

export const DECISIONS = ['allow', 'ask', 'deny', 'pass'] as const;

const text = z.string().optional();
const flag = z.boolean().optional();
const json = z.unknown().optional() as z.ZodOptional<z.ZodType<Json>>;
const values = (z.looseObject({}) as z.ZodType<JsonObject>).optional();
const limit = stricterOverWire(z.number().optional(), z.int().min(1).max(1000).optional());
/** In process its items go unchecked, since JavaScript callers put numbers in `args`. */
const list = <Item>(item: z.ZodType<Item>) =>
  stricterOverWire((z.array(z.unknown()) as z.ZodType<readonly Item[]>).optional(), z.array(item).optional());
const content = z.custom<string | Uint8Array>((value) => typeof value === 'string' || value instanceof Uint8Array, {
  error: 'expected text or bytes',
});

const nothing = z.strictObject({});
const named = z.strictObject({ name: z.string() });
const runRef = z.strictObject({ run: z.string().describe('An id, a unique prefix, or "last"') });
const target = z.strictObject({
  /** A name under `capabilities/`, or a path. */
  capability: text.describe('A name or a path'),
  /** The content of a capability file. `file` names it in messages. */
  text: stricterOverWire(content.optional(), text.describe('A capability as YAML')),
  file: text.describe('What to call "text" in messages'),
  /** One operation. Its words may go on in `args`. Nothing here is a template. */
  operation: text.describe('Such as "github issue view"'),
  args: list(z.string()),
  with: values,
});
const override = z
  .string()
  .trim()
  .min(1, 'give a reason')
  .max(1000)
  .optional()
  .describe('A reason to pass the rules that let you');
/** What an embedding host says of itself. It decides the `execution` of the reply. */
const host = {
  strategy: z.enum(['auto', 'orchestrated', 'prompt-only']).optional(),
  hostModel: text,
  hostProvider: text,
};
const plan = target.extend({
  ...host,
  override,
  /** Converted by each input's declared type, so text from a command line will do. */
  inputs: values,
  /** A JSON or YAML file of inputs. `inputs` wins over it. */
  inputsFile: stricterOverWire(z.object({ text: content, file: z.string() }).optional(), null),
  inputsText: text.describe('The same as text, for a caller over a wire'),
  /** The steps work in a clone of it, and its `capabilities/` come before the project's. The charter stays. */
  repo: z.string().min(1).optional().describe('A repository to run on'),
  ref: z.string().min(1).optional().describe('Its commit, branch or tag. Default: its default branch'),
});
const start = plan.extend({
  /** What a CI job says of itself, for the record. */
  reported: z.strictObject({ job: z.string().max(1000), actor: z.string().max(200).optional() }).optional(),
  /** Answers policy's `ask`, never an `approve` step. */
  yes: flag,
  /** A repeat of the request with this key starts nothing, and replies with the first one's run as it is now. */
  idempotencyKey: stricterOverWire(z.string().optional(), null),
});
const budget = z.strictObject({
  usd: z.number().optional(),
  tokens: stricterOverWire(z.number().optional(), z.int().optional()),
  duration: text,
});
const answer = runRef.extend({
  /** Needed if several steps wait, unless `all` is set. */
  step: text,
  all: flag,
  note: text,
  /** The `digest` of the wait that was shown. The answer is refused if the step now asks something else. */
  digest: text,
});

/** Each call's request. Its type, its check, and its HTTP and MCP schemas all come from here. */
export const REQUESTS = madeOnFirstUse({
  list: () => nothing,
  describe: () => named,
  validate: () => target,
  schema: () => z.strictObject({ of: z.enum(['capability', 'charter']).optional() }),
  types: () => nothing,
  providers: () => nothing,
  search: () => z.strictObject({ query: z.string(), provider: text, limit }),
  operations: () => z.strictObject({ provider: text, search: text, limit }),
  operation: () => named,
  checkConfig: () => nothing,
  checkPolicy: () =>
    z.strictObject({
      /** An operation or a command line. A single word is a whole line, which may be a script. */
      words: z.array(z.string()).readonly(),
      /** An ISO 8601 date or time, for rules that read `now`. Default: the present. */
      at: text,
    }),

  plan: () =>
    plan.extend({
      trial: flag.describe('Also perform what stays in a worktree, in throwaway ones, and give the diffs'),
    }),
  simulate: () =>
    start.extend({
      /** When the run starts, in ISO 8601. */
      at: z.iso.datetime({ offset: true }).optional(),
      /** The people who approve whatever they may. */
      approvedBy: z.array(z.string()).optional(),
    }),
  run: () =>
    start.extend({
      /** The `digest` of a plan. The run is refused if a plan made now would have another. */
      digest: text,
    }),
  resume: () =>
    runRef.extend({
      override,
      yes: flag,
      budget: budget.optional(),
      /** Goes on with the capability as it is now. */
      reload: flag.describe('Go on with the capability as it is now'),
      /** Reloads from this, for a run that was started from text. */
      text: text.describe('Reload from this YAML'),
      /** Does this step, named by its id or path, and those after it again. */
      from: text.describe('Do this step and those after it again'),
      /** Also tries again what failed under `continueOnError`. */
      failed: flag.describe('Also retry what failed under continueOnError'),
    }),
  cancel: () => runRef,
  undo: () => runRef.extend({ yes: flag }),
  planUndo: () => runRef,
  approve: () =>
    answer.extend({
      /** Approves all that waits now, and the writes in the run's `ahead`. `digest` is then that of `ahead`. */
      plan: flag,
    }),
  reject: () => answer,
  resolve: () =>
    runRef.extend({
      step: z.string(),
      as: z.enum(['done', 'retry', 'fail']),
      /** With `done`, what later steps read. A step that was settled without one takes it later. */
      output: json,
      digest: answer.shape.digest,
    }),

  continue: () => runRef.extend({ prompt: z.string(), step: text, agent: text, yes: flag }),
  respond: () => runRef.extend({ step: text, text, data: json, model: text, digest: text }),
  resolveExecution: () =>
    z.strictObject({
      capability: text,
      ...host,
      tier: z.enum(['fast', 'standard', 'reasoning']).optional(),
      hostDirect: flag,
    }),
  agents: () => nothing,

  runs: () =>
    z.strictObject({
      status: list(z.enum(RUN_STATUSES)),
      capability: text,
      search: z.string().max(1000).optional().describe('Words in its id, capability, starter or inputs'),
      startedBy: text,
      since: text.describe('A date, a time or an age, such as 2026-03-01 or 7d'),
      until: text.describe('Likewise. A date includes its whole day'),
      needsPerson: flag.describe('Only runs with a step that waits for an answer, whatever their other steps do'),
      everywhere: flag,
      limit,
      cursor: text,
    }),
  show: () => runRef.extend({ cursor: text }),
  showStep: () => runRef.extend({ step: z.string().describe("A path, an id or an item's name") }),
  eval: () => runRef.extend({ expression: z.string().describe('Over inputs, steps, vars and run') }),
  diff: () => runRef.extend({ lane: text }),
  value: () => runRef.extend({ hash: z.string() }),
  logs: () =>
    runRef.extend({
      step: text,
      cursor: text,
      /** Only this many of the last lines, after `grep`. */
      tail: z.int().min(0).optional(),
      /** Only lines that match this RE2 pattern, in any case. */
      grep: z.string().max(1000).optional(),
    }),

  triggers: () => z.strictObject({ trigger: text.describe('Only the deliveries of this one'), limit }),

  lanes: () => z.strictObject({ everywhere: flag }),
  laneWork: () => runRef,
  gc: () =>
    z.strictObject({
      everywhere: flag,
      /** How long ago a run must have ended. Default: the charter's `lanes.retention`, or `7d`. */
      olderThan: text,
      dryRun: flag,
      /** Prunes runs instead of removing worktrees. It needs `olderThan`. */
      runs: flag,
    }),

  'audit.tail': () => z.strictObject({ limit }),
  'audit.verify': () => z.strictObject({ head: text }),
  'audit.search': () =>
    z.strictObject({
      since: text.describe('A date, a time or an age, such as 2026-03-01 or 7d'),
      until: text.describe('Likewise. A date includes its whole day'),
      action: text.describe('Such as "git push" or "kubernetes *"'),
      resource: text.describe('Such as "origin/main" or "prod/*"'),
      by: text.describe('Who started the run'),
      approver: text.describe('Who approved the action, or an approve step before it'),
      decision: z.enum(DECISIONS).optional(),
      /** Adds the page as `csv`. Only the first page has the heading, so pages can be joined. */
      format: z.enum(['csv']).optional(),
      limit,
      cursor: text,
      /** First makes the index anew from the journals. */
      reindex: stricterOverWire(z.boolean().optional(), null),
    }),
  'audit.receipt': () => runRef,
  'audit.key': () => nothing,
  'audit.verifyFile': () =>
    z.strictObject({
      file: z.string(),
      /** The signer's public key: PEM text, or the path of a file that holds it. */
      key: text,
      /** For an export of the whole record: a head that its ledger must hold. */
      head: text,
    }),

  'packs.add': () =>
    z.strictObject({
      git: z.string().regex(/^[^-\s]/, 'it must be the address of a repository'),
      /** A branch, a tag or a commit. Default: the repository's default branch. */
      ref: z
        .string()
        .regex(/^[^-+\s:*][^\s:*]*$/, 'it must name one branch, tag or commit')
        .optional(),
      /** The pack's folder within the repository. */
      path: text,
    }),
  'packs.update': () => z.strictObject({ yes: flag }),

  'tokens.create': () =>
    named.extend({
      role: z.string() as z.ZodType<Role>,
      /** How long it lasts, such as `30d`. Default: until it is revoked. */
      expires: text,
    }),
  'tokens.list': () => nothing,
  'tokens.revoke': () => named,
});

type Fields<Schema> = Readonly<z.output<Schema>>;
type TargetFields = Fields<typeof target>;

/** The request of the call with this name. */
export type RequestOf<Name extends keyof typeof REQUESTS> = Fields<(typeof REQUESTS)[Name]> & Caller;

/** What to run. */
export type Target =
  | Required<Pick<TargetFields, 'capability'>>
  | (Required<Pick<TargetFields, 'text'>> & Pick<TargetFields, 'file'>)
  | (Required<Pick<TargetFields, 'operation'>> & Pick<TargetFields, 'args' | 'with'>);

export type PlanRequest = Target & Omit<RequestOf<'plan'>, keyof TargetFields>;
export type RunRequest = Target & Omit<RequestOf<'run'>, keyof TargetFields>;
export type SimulateRequest = Target & Omit<RequestOf<'simulate'>, keyof TargetFields>;
export type AnswerRequest = RequestOf<'approve'>;
/** `run` is an id, a unique prefix of one, or `last`. */
export type RunRef = Fields<typeof runRef>;
/** New totals for a run, each in place of the one that it had. `duration` reads `30m`. */
export type BudgetRequest = Fields<typeof budget>;

/** Who makes a call. */
export interface Caller {
  /** Default: `person`. An agent cannot approve, resolve, pass `yes` or raise a budget. */
  readonly actor?: Actor;
  /** The name for the record. Default: the operating-system user. */
  readonly by?: string;
  /** The groups that their sign-in supplied, beside those that list their name. */
  readonly groups?: readonly string[];
  /** For a CI job, the subject of the identity token that it was admitted by. */
  readonly workload?: string;
}

/** For the calls that make a run move. */
export interface DriveOptions {
  /** Stops the run's work and leaves it `interrupted`, to be resumed. */
  readonly signal?: AbortSignal;
  /** Gets each event once it is journaled. */
  readonly onEvent?: (event: ShownEvent) => void;
  /** Replies as soon as the run is journaled as running. It goes on until it ends or waits, or until `close`. */
  readonly detach?: boolean;
  /** Leaves the run `waiting` instead of sitting out a lock, or a timer longer than this. Default: sits out both. */
  readonly sitOutMs?: number;
  /** Also sits out the waits that others must answer, such as approvals, and replies once the run has ended. */
  readonly wait?: boolean;
}

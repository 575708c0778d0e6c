import * as z from 'zod';
import { inputSchema, NAME, NAME_HINT } from '../inputs/declare.ts';
import { peopleSchema } from '../policy/people.ts';
import { SELECTORS } from '../selectors.ts';
import { wordsSchema } from './command.ts';
import { durationSchema } from './duration.ts';
import { gateSchema, lanesSchema } from './gate.ts';
import type { Budget } from './model.ts';

const text = z.string();
const word = text.min(1);
const words = z.array(word);
const count = z.int().min(1);
const flag = z.boolean();
const map = z.record(text, z.unknown());
const name = text.refine((value) => NAME.test(value), {
  error: ({ input }) => `"${input}" cannot be a name`,
  params: { hint: NAME_HINT },
});
const expectation = z.union([word, z.strictObject({ that: word, message: text.optional() })]);

/** Each step is read by itself, so that one broken step does not hide the next. */
export const stepList = z.array(z.unknown()).min(1);

const budget = z
  .strictObject({ usd: z.number().positive(), tokens: count, duration: durationSchema })
  .partial()
  .transform(({ duration, ...rest }): Budget => ({ ...rest, ...(duration !== undefined && { durationMs: duration }) }));

export const KINDS = [
  'provider',
  'run',
  'script',
  'set',
  'wait',
  'approve',
  'gate',
  'land',
  'agent',
  'steps',
  'uses',
] as const;

export type StepKind = (typeof KINDS)[number];

export interface Key<T = unknown> {
  readonly schema: z.ZodType<T>;
  readonly about: string;
  /** It is allowed only beside one of these keys. */
  readonly beside: readonly string[];
}

const key = <T>(schema: z.ZodType<T>, about: string, ...beside: string[]): Key<T> => ({ schema, about, beside });

const COMPOUND_KEYS = {
  strategy: key(
    z.union([word, z.looseObject({ name: word })]),
    'How the children are started: a name, or {name, …options}.',
    'steps',
    'for',
  ),
  completion: key(
    z.union([z.enum(['all', 'first']), count]),
    'How many children must count for it to succeed.',
    'steps',
    'for',
  ),
  counts: key(z.enum(['succeeded', 'settled']), 'Whether failed children count too.', 'steps', 'for'),
  failFast: key(flag, 'Start nothing more after a failure.', 'steps', 'for'),
  rollback: key(flag, 'Undo its writes if it fails, before `onFailure`.', 'steps', 'for', 'uses'),
  onFailure: key(stepList, 'Steps to run after a failure. They can read `error`.', 'steps', 'for', 'uses'),
  finally: key(stepList, 'Steps to run after any ending.', 'steps', 'for', 'uses'),
};

export const STEP_KEYS = {
  provider: key(word, 'The provider of the operation, such as github.'),
  args: key(wordsSchema, "The operation's words, then positionals, then name=value.", 'provider'),
  with: key(map, 'Parameters or inputs, by name.', 'provider', 'uses'),
  run: key(wordsSchema, 'A program and its arguments, run with no shell.'),
  script: key(word, 'Literal sh text. Values arrive through `env`.'),
  env: key(
    z.record(text.regex(/^[^=\s]+$/, 'the name of a variable cannot hold = or a space'), text),
    'Environment variables.',
    'run',
    'script',
  ),
  stdin: key(text, 'Text for standard input.', 'run', 'script'),
  cwd: key(word, 'The working directory.', 'run', 'script'),
  set: key(map, 'Values to compute and merge into `vars`.'),
  wait: key(word, 'A durable pause, such as 5m.'),
  approve: key(word, 'Waits for a person, showing this text.'),
  approvers: key(peopleSchema(), 'The names and groups that may answer.', 'approve'),
  approvals: key(count, 'How many different people must approve.', 'approve'),
  selfApprove: key(flag, "Whether the run's starter counts.", 'approve'),
  gate: key(word, 'The gate that judges the tree.'),
  land: key(word, 'The lane to merge.'),
  message: key(word, "The message of the commit that holds the lane's work.", 'land'),
  onConflict: key(
    z.strictObject({ agent: word, attempts: count.optional() }),
    'The agent that mends a merge conflict, and how often it may try.',
    'land',
  ),
  gates: key(words, 'The gates that the work must pass.', 'land', 'agent'),
  agent: key(word, 'The coding agent: a name, auto or host.'),
  prompt: key(word, 'What the agent is asked to do.', 'agent'),
  access: key(z.enum(['read', 'edit']), 'Whether the agent may change files.', 'agent'),
  tier: key(z.enum(['fast', 'standard', 'reasoning']), "The class of model, within the agent's family.", 'agent'),
  model: key(word, 'The exact model.', 'agent'),
  persona: key(word, 'A persona to add to the prompt.', 'agent'),
  skills: key(words, 'Skills to add to the prompt.', 'agent'),
  schema: key(map, "The JSON Schema that the agent's `data` must fit.", 'agent'),
  session: key(word, 'The id of an earlier agent step, whose conversation this one continues.', 'agent'),
  tools: key(words, 'Patterns of the operations offered to the agent.', 'agent'),
  delegate: key(words, 'Agents that it may hand part of its task to.', 'agent'),
  questions: key(flag, 'Whether it may ask a person, and wait for the answer.', 'agent'),
  attempts: key(count, 'How often it may try to pass its gates.', 'agent'),
  requires: key(
    z.array(z.enum(['edit', 'mcp', 'hooks', 'resume', 'cost'])),
    'Features that the agent must have.',
    'agent',
  ),
  fallback: key(words, 'Agents to try when this one is absent or out of capacity.', 'agent'),
  budget: key(budget, 'Limits that fail this step when reached.', 'agent'),
  steps: key(stepList, 'The children of a compound.'),
  output: key(z.unknown(), "A template for the compound's output.", 'steps'),
  uses: key(word, 'Another capability, by name or path.'),
  id: key(name, 'The name by which other steps read this one.'),
  if: key(word, 'An expression. If it is false, the step is skipped.'),
  needs: key(z.union([word, words]), 'The ids of steps that must end first.'),
  join: key(z.enum(['all', 'any']), 'Whether all needs must be met, or one.'),
  startWhen: key(word, 'An expression. The step starts once it holds.'),
  dispatch: key(
    z.enum(['orchestrated', 'choreographed', 'hybrid']),
    'What starts it: the strategy, `startWhen`, or either.',
  ),
  for: key(z.union([z.array(z.unknown()), word]), 'A list, or a template that gives one. The step runs once per item.'),
  as: key(name, 'A name for the item.', 'for'),
  key: key(word, "A template that gives each item's name. A short text or a number is its own name.", 'for'),
  after: key(
    z.union([word, words]),
    'A template that gives the names of the items which must succeed before this one.',
    'for',
  ),
  concurrency: key(count, 'How many items run at a time. The default is 8.', 'for'),
  expect: key(
    z.union([word, expectation.options[1], z.array(expectation)]),
    'Expressions over `output` that must hold.',
  ),
  until: key(word, 'An expression over `output`. The step repeats until it holds.'),
  every: key(durationSchema, 'The pause between repeats.', 'until'),
  timeout: key(durationSchema, 'How long the step may take, such as 30s.'),
  retry: key(z.strictObject({ attempts: count, delay: durationSchema.optional() }), 'Tries again after a failure.'),
  continueOnError: key(flag, 'A failure does not fail the parent.'),
  idempotent: key(flag, 'It is safe to repeat after a crash.'),
  lane: key(word, 'The worktree to work in.'),
  executionTarget: key(z.enum(SELECTORS), 'The surface to run on.'),
  repo: key(z.union([word, z.strictObject({ url: word, ref: word.optional() })]), 'A repository to clone and work in.'),
  ...COMPOUND_KEYS,
};

export const TOP_KEYS = {
  description: key(text, 'What the capability does.'),
  inputs: key(z.record(text, inputSchema.nullable()), 'The values that a caller gives.'),
  steps: key(stepList, 'What to do.'),
  outputs: key(map, 'Templates for the values that a run returns.'),
  gates: key(z.record(text, gateSchema), 'Checks that judge a tree, by name.'),
  lanes: key(lanesSchema, 'How a new worktree is prepared.'),
  topology: key(z.enum(['single-branch', 'lanes', 'coord', 'lanes-with-coord']), 'Which surfaces a run has.'),
  budget: key(budget, 'Limits that make the run wait when reached.'),
  lock: key(word, 'A template. Runs with the same value take turns.'),
  ...COMPOUND_KEYS,
};

/** The keys of a table that were written and are valid, with their values. */
export type Written<Table> = { readonly [Name in keyof Table]?: Table[Name] extends Key<infer T> ? T : never };

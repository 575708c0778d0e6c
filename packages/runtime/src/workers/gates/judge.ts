import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Selector } from '@writ/doctrine';
import type { CommandReply, PinnedGate } from '@writ/engine-api';
import { formatDuration, hasCode, toErrorData, WritError } from '@writ/kernel';
import type { Step } from '../../model/context.ts';
import type { Target } from '../../model/place.ts';
import { executeDir, type Stamped } from '../../placement/place.ts';
import { prepare } from '../../placement/prepare.ts';
import { runProgram } from '../../placement/programs.ts';
import { describeTarget, targetOf } from '../../placement/target.ts';
import { baseOf, changesIn, stampOf } from '../../placement/work.ts';
import { withTimeLimit } from '../time-limit.ts';
import { protectedAmong } from './protect.ts';
import { recordVerdicts } from './records.ts';
import { type Reason, VERDICT_FOR, type Verdict } from './verdict.ts';

export interface Subject {
  /** The tree to judge. Default: the gate's own `executionTarget`, or else the step's. */
  readonly target?: ((gate: PinnedGate) => Target) | undefined;
  /** The commit or tree that the work began from. Default: the base of the lane, or of the run. */
  readonly since?: string | undefined;
  /** Whether there is no work to judge, where comparing with `since` would not tell. */
  readonly isEmpty?: boolean | undefined;
}

type Finding = { readonly reason: Reason | null; readonly why: string; readonly log?: string };

/** In characters. The step's log has all of it. */
const LOG_LIMIT = 16 * 1024;
const MOST_NAMED = 10;
/** Git's name for the tree with no file, under SHA-1 and under SHA-256. */
const EMPTY_TREES = [
  '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
];

/** Judges each gate, and records the verdicts. One that only warns goes last, so it cannot sway one that blocks. */
export async function judgeGates(step: Step, gates: readonly PinnedGate[], subject: Subject = {}): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const gate of gates.toSorted((a, b) => Number(a.severity === 'warn') - Number(b.severity === 'warn'))) {
    const target = subject.target?.(gate) ?? targetOf(step, gate.executionTarget as Selector | undefined);
    verdicts.push(await judgeGate(step, gate, target, subject));
  }
  await recordVerdicts(step, verdicts);
  return verdicts;
}

async function judgeGate(step: Step, gate: PinnedGate, target: Target, subject: Subject): Promise<Verdict> {
  let found = await executeDir(step, target);
  if ('stamp' in found && (await prepare(step, found))) found = await executeDir(step, target);
  // The subject's tree and base do not apply to a gate that judges the records or the user's checkout.
  const isWork = target.surface !== 'coord' && target.surface !== 'repo_root';
  const absence = { absent: 'no step has worked there', deleted: 'its folder was deleted' };
  const {
    reason,
    why,
    log = '',
  }: Finding = 'stamp' in found
    ? ((await inspect(step, gate, found, isWork ? subject : {})) ?? (await execute(step, gate, found)))
    : { reason: 'surface_cannot_hold', why: found.tree ? absence[found.missing] : 'the step has no lane' };
  const verdict = reason ? VERDICT_FOR[reason] : 'pass';
  const verb = { pass: 'passed', fail: 'failed', cannot_evaluate: 'cannot be evaluated' }[verdict];
  const message = `gate "${gate.name}" ${verb} on ${describeTarget(target)}${why && `: ${why}`}`;
  const { commit = null, tree = null } = 'stamp' in found ? found.stamp : {};
  const { surface, lane } = target;
  return { gate: gate.name, verdict, reason, message, severity: gate.severity, surface, lane, commit, tree, log };
}

/** What settles the verdict without running the check. */
async function inspect(
  { run }: Step,
  gate: PinnedGate,
  place: Stamped,
  subject: Subject,
): Promise<Finding | undefined> {
  const missing = gate.requires.filter((path) => !existsSync(join(place.directory, path)));
  if (missing.length > 0) return { reason: 'surface_cannot_hold', why: `it lacks ${named(missing)}` };
  const since = subject.since ?? (await baseOf(run, place));
  const changed = (await changesIn(run, place, since ?? place.stamp.tree, place.stamp.tree)).map(({ path }) => path);
  const mustChange = since !== undefined && (place.lane !== null || subject.since !== undefined);
  const isEmpty = subject.isEmpty ?? (mustChange && changed.length === 0);
  if (isEmpty && !gate.allowEmpty) return { reason: 'no_changes', why: 'nothing was changed' };
  if (!gate.allowEmpty && holdsNothing(place)) return { reason: 'surface_cannot_hold', why: 'it holds no file' };
  const touched = gate.protect.length > 0 ? await protectedAmong(changed, gate.protect) : [];
  if (touched.length === 0) return undefined;
  const why = `the work changed ${named(touched)}, which the gate protects`;
  return { reason: 'protected_path', why };
}

/** The project may be an empty folder of a tree that has other files. */
function holdsNothing({ stamp, directory }: Stamped): boolean {
  return EMPTY_TREES.includes(stamp.tree) || !existsSync(directory) || readdirSync(directory).length === 0;
}

async function execute(step: Step, gate: PinnedGate, place: Stamped): Promise<Finding> {
  const { run } = step;
  const finding = await inTime(step, gate, (timed) =>
    runProgram(timed, place, `gate ${gate.name}`, gate.argv, isProjects(gate) || undefined),
  ).then(
    (reply): Finding => ({ reason: null, why: '', log: logOf(reply) }),
    (error) => findingOf(error, gate, place),
  );
  if (finding.reason !== null) return finding;
  const after = existsSync(place.directory) ? (await stampOf(run, place)).tree : undefined;
  if (after === place.stamp.tree) return finding;
  const changed = after
    ? (await changesIn(run, place, place.stamp.tree, after)).map(({ path }) => path)
    : ['its folder'];
  return { ...finding, reason: 'tree_changed', why: `${named(changed)} changed while it ran` };
}

/** Such a gate can run unasked even in the user's checkout: no agent chose its command, and it fails if it changes a file. */
export const isProjects = ({ origin }: PinnedGate): boolean => origin !== 'capability';

function findingOf(error: unknown, gate: PinnedGate, { worktree }: Stamped): Finding {
  if (!hasCode(error, 'exit_status', 'timeout', 'program_missing', 'sandbox_refused')) throw error;
  const { code, message, status, hint } = toErrorData(error);
  const log = logOf(error instanceof WritError ? error.output : undefined);
  if (code === 'sandbox_refused') return { reason: code, why: `${message}. ${hint}`, log };
  if (code !== 'exit_status') return { reason: code === 'timeout' ? 'timeout' : 'not_runnable', why: message, log };
  const empty = worktree?.emptySubmodules ?? [];
  const ending = status === undefined ? message : `${gate.argv[0]} exited with status ${status}`;
  return {
    reason: 'exit_status',
    why: empty.length > 0 ? `${ending} (empty submodules: ${named(empty)})` : ending,
    log,
  };
}

function inTime<T>(step: Step, { timeoutMs }: PinnedGate, work: (step: Step) => Promise<T>): Promise<T> {
  if (timeoutMs === undefined) return work(step);
  return withTimeLimit(step, timeoutMs, new WritError('timeout', `timed out after ${formatDuration(timeoutMs)}`), work);
}

/** Whole lines only: a cut within one could leave part of a secret, which masking would no longer know. */
function logOf(reply: unknown): string {
  const { stdout = '', stderr = '' } = (reply ?? {}) as Partial<CommandReply>;
  const tail = (text: string) => (text.length > LOG_LIMIT ? text.slice(-LOG_LIMIT).replace(/^.*\n?/, '…\n') : text);
  return tail(stdout) + tail(stderr);
}

function named(paths: readonly string[]): string {
  const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : '';
  return paths.slice(0, MOST_NAMED).join(', ') + more;
}

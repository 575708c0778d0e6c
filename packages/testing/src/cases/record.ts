import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { canonicalJson, type Json, WritError } from '@writ/kernel';
import type { RunView, Writ } from '@writ/sdk';
import { appendCase, hasContent } from './append.ts';
import { capabilityBeside, readTestFile, TEST_FILE, targetFrom } from './file.ts';
import { writesOf } from './judge.ts';
import type { Stub, Stubs, TestCase } from './schema.ts';
import { stubbing } from './stubs.ts';

export interface RecordOptions {
  /** Ends in `.test.yaml`. If it is there, the case is added to it. */
  readonly file: string;
  /** The name or path of the capability that is about to run. */
  readonly capability: string;
  /** The directory that the Writ was created with. Default: the process's. */
  readonly cwd?: string;
}

/** A step that the run cancelled had not finished, so in the test it must not either. */
const UNFINISHED: Stub = { takes: '365d' };

/** Checks that a run can be recorded in this file, before it is made. Gives the function that then saves it as a case. */
export async function prepareRecording(writ: Writ, options: RecordOptions): Promise<(run: RunView) => Promise<void>> {
  const cwd = resolve(options.cwd ?? '.');
  const path = resolve(cwd, options.file);
  const refusal = (cause: string, hint?: string) =>
    new WritError('invalid', `cannot record in ${options.file}: ${cause}`, { hint });
  const fileOf = async (name: string) => {
    const { data, error } = await writ.describe({ name });
    if (error) throw WritError.from(error);
    return resolve(cwd, data.file);
  };
  if (!TEST_FILE.test(path)) throw refusal('its name does not end in .test.yaml');
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw refusal('it is a folder');
  const own = await fileOf(options.capability);
  if (hasContent(path) && (await fileOf(readTestFile(path, cwd).capability)) !== own) {
    throw refusal('it tests another capability', 'Name a new file.');
  }
  try {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  } catch {
    throw refusal(existsSync(dirname(path)) ? 'permission denied' : 'its folder is not there');
  }
  const target = targetFrom(cwd, options.capability);
  const named = target === own ? relative(dirname(path), own).replace(/^(?!\.\.\/)/, './') : target;
  return async (run) =>
    appendCase(path, capabilityBeside(path) === own ? undefined : named, await caseOf(writ, target, run));
}

/** Replays the run from its record, in which secrets are masked, and keeps the results that the replay asks for. */
async function caseOf(writ: Writ, capability: string, run: RunView): Promise<TestCase> {
  const open = run.waiting.find(({ reason }) => reason !== 'approval');
  if (open) {
    const message = `run ${run.id} cannot be replayed as a test: its step ${open.step} has no result yet`;
    throw new WritError('unprocessable', message, { hint: 'Write the case by hand, with a stub for that step.' });
  }
  const { results, asked } = await readRecord(writ, run.id);
  const how = { inputs: run.inputs, ...(run.actor === 'agent' && { actor: run.actor }), ...(asked && { yes: true }) };
  const { data: replay, error } = await writ.simulate({ capability, ...how }, stubbing(results).standIn);
  if (
    replay?.status !== run.status ||
    replay.status === 'running' ||
    replay.status === 'interrupted' ||
    replay.status === 'cancelled'
  ) {
    const cause = (error ?? replay?.error)?.message ?? `its status would be ${replay?.status}`;
    throw new WritError('unprocessable', `run ${run.id} (${run.status}) cannot be replayed as a test: ${cause}`);
  }
  const called = new Set(replay.calls.map(({ step }) => step));
  const stubs = Object.entries(results).filter(([step]) => called.has(step));
  return {
    name: `run ${run.id}`,
    ...how,
    stubs: Object.fromEntries(stubs.map(([step, series]) => [step, shortest(series)])),
    expect: {
      status: replay.status,
      ...(replay.error && { error: replay.error.code }),
      ...(replay.outputs !== null && { outputs: replay.outputs }),
      writes: writesOf(replay).map(({ step, operation, params }) => ({ step, operation, params })),
    },
  };
}

/** What each step gave, attempt by attempt, and whether a person allowed something that policy asked about. */
async function readRecord(writ: Writ, run: string) {
  const results: Record<string, Stub[]> = Object.create(null);
  const leaves = new Set<string>();
  let asked = false;
  for await (const event of writ.events({ run })) {
    if (event.type === 'action.began') asked ||= event.approvedBy !== undefined;
    // The second child of `retry` and `until` is the pause between turns.
    if (event.type === 'step.started' && !event.compound && !(event.child === 1 && /~\d+$/.test(event.step)))
      leaves.add(event.step);
    if (event.type !== 'step.settled' || !leaves.has(event.step) || event.status === 'skipped') continue;
    const hash = event.large?.output?.hash;
    const output: Json = (hash ? (await writ.value({ run, hash })).data?.value : event.output) ?? null;
    // A step's own `expect` is held against its stub, and fails again by itself.
    const { code, message, status } = (event.error?.code !== 'expectation_failed' && event.error) || {};
    const stub = { ...(output !== null && { output }), ...(code && { error: { code, message, status } }) };
    const step = event.step.replace(/~\d+/g, '');
    results[step] = [...(results[step] ?? []), event.status === 'cancelled' ? UNFINISHED : stub];
  }
  return { results, asked };
}

/** The last stub of a series repeats. */
function shortest(series: readonly Stub[]): Stubs[string] {
  const last = canonicalJson(series.at(-1));
  const kept = series.slice(0, series.findLastIndex((stub) => canonicalJson(stub) !== last) + 2);
  return kept.length === 1 && kept[0] ? kept[0] : kept;
}

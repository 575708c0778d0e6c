import { relative, resolve } from 'node:path';
import { type ErrorData, toErrorData } from '@writ/kernel';
import type { SimulatedCall, Simulation, Writ } from '@writ/sdk';
import { readTestFile, type TestFile } from './file.ts';
import { findTestFiles } from './find.ts';
import { judge, suggestStep } from './judge.ts';
import type { Path } from './match.ts';
import type { TestCase } from './schema.ts';
import { idOf } from './selector.ts';
import { stubbing } from './stubs.ts';

export interface TestOptions {
  /** Names of capabilities, their files, test files and folders. Default: the project's `capabilities/`. */
  readonly targets?: readonly string[];
  /** The directory that the Writ was created with. Default: the process's. */
  readonly cwd?: string;
}

export interface CaseResult {
  readonly file: string;
  /** Null for a file that could not be run at all. */
  readonly name: string | null;
  /** Empty if it passed. */
  readonly failures: readonly ErrorData[];
}

const REFUSED = 'Mend the "inputs" of the case. If it is meant to be refused, say so with "error" under "expect".';

/** Runs capabilities' test cases. Throws `invalid` only if there are none where it was told to look. */
export async function runTests(
  writ: Writ,
  { targets = [], cwd: given = '.' }: TestOptions = {},
): Promise<CaseResult[]> {
  const cwd = resolve(given);
  const results: CaseResult[] = [];
  for (const path of await findTestFiles(writ, cwd, targets)) {
    const file = relative(cwd, path);
    try {
      const tests = readTestFile(path, cwd);
      const { error } = await writ.validate({ capability: tests.capability });
      if (error) results.push({ file, name: null, failures: [error] });
      for (const [index, each] of error ? [] : tests.cases.entries()) {
        results.push({ file, name: each.name, failures: await runCase(writ, tests, each, ['cases', index]) });
      }
    } catch (error) {
      results.push({ file, name: null, failures: [toErrorData(error)] });
    }
  }
  return results;
}

async function runCase(writ: Writ, tests: TestFile, test: TestCase, at: Path): Promise<ErrorData[]> {
  const { actor, by, at: time, yes, approvedBy, override, stubs = {}, expect = {} } = test;
  const answers = stubbing(stubs, tests.stubs ?? {});
  const people = { actor, by, yes, approvedBy, override };
  const request = { capability: tests.capability, inputs: { ...tests.inputs, ...test.inputs }, at: time, ...people };
  const { data, error } = await writ.simulate(request, answers.standIn);
  const place = (...path: Path) => ({ code: 'expectation_failed', position: tests.positionOf([...at, ...path]) });

  // A slip in the inputs would otherwise pass for the failure that the case was written to see.
  if (!data && error?.code === 'invalid' && expect.error === undefined)
    return [{ ...place('inputs'), message: `the run is refused: ${error.message}`, hint: REFUSED }];
  const run = data ?? refused(error);
  const shortfalls = judge(expect, run).map(({ at, ...each }) => ({ ...each, ...place('expect', ...at) }));
  const needed = [
    ...answers.missed,
    ...(shortfalls.length > 0 ? answers.assumed.filter((call) => tripsOver(run, call)) : []),
  ];
  const unstubbed = missingStubs(needed).map((each) => ({ ...each, ...place('name') }));
  const idle = Object.keys(stubs)
    .filter((selector) => !answers.used.has(selector))
    .map((selector) => ({
      ...place('stubs', selector),
      message: `the stub "${selector}" answered no step`,
      hint:
        suggestStep(
          selector,
          run.calls.map(({ step }) => step),
        ) ?? 'Remove it, or expect the step to be skipped.',
    }));
  return [...(unstubbed.length > 0 ? unstubbed : shortfalls), ...idle];
}

/** Inputs that are refused fail the run before it has a step, which a case may well expect. */
function refused(error: ErrorData | null): Simulation {
  return { status: 'failed', outputs: null, error, waiting: [], steps: [], calls: [] };
}

/** Whether the run failed on reading the output that a write with no stub does not have. */
function tripsOver({ error }: Simulation, { step }: SimulatedCall): boolean {
  return error?.message.includes(`steps.${idOf(step)}.output is null`) ?? false;
}

function missingStubs(missed: readonly SimulatedCall[]): Pick<ErrorData, 'message' | 'hint'>[] {
  const byStep = new Map(missed.map((call) => [call.step.replace(/@\d+|\[\d+\]/g, ''), call.operation]));
  return [...byStep].map(([step, operation]) => ({
    message: `the step ${step} (${operation}) has no stub`,
    hint: `Say what it gives under "stubs": ${step}: {output: ${operation === 'gate' ? '{verdict: pass}' : '…'}}`,
  }));
}

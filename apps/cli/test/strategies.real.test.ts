import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWrit } from '@writ/sdk';
import { repository } from '@writ/testbed';
import { scriptedAgents } from '@writ/testbed/agents';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { project } from './writ.ts';

const PRELOAD = new URL('crash/preload.js', import.meta.url).href;
const NESTED = readFileSync(join(import.meta.dirname, 'crash/nested.yaml'), 'utf8');

/** The first line of each prompt is its own, and decides the answer. */
const ANSWERS = {
  'lead 0': { next: 'argue' },
  'lead 2': { next: 'split' },
  'lead 4': { done: true },
  'judge 1': { done: false },
  'judge 2': { done: true },
  split: {
    steps: [
      { strategy: 'graph', steps: ['a', 'b'].map((id) => ({ agent: 'claude', access: 'read', prompt: `part ${id}` })) },
    ],
  },
};
const nameOf = (prompt: string) => prompt.split('\n')[0] ?? '';

/** Runs the plan. The first process is killed at the first of `points`, the resume after it at the second, and so on. */
async function trial(points: readonly string[]) {
  const { bin, turns } = await scriptedAgents(({ prompt }) => {
    const data = ANSWERS[nameOf(prompt)];
    return [data ? { data } : { say: nameOf(prompt) }];
  });
  const charter = JSON.stringify({ sandbox: 'off', agents: { claude: { command: [join(bin, 'claude')] } } });
  const { dir, env, start } = project(repository({ 'writ.yaml': charter, 'nested.yaml': NESTED }));
  Object.assign(env, { NODE_OPTIONS: `--import=${PRELOAD}`, CRASH_TALLY: join(env.HOME, 'tally') });
  const observer = createWrit({ cwd: dir, env });
  onTestFinished(() => observer.close());

  const repeated: string[] = [];
  for (let kills = 0; ; kills++) {
    const { data: before } = await observer.show({ run: 'last' });
    const finished = before ? await finishedTurns(observer) : [];
    const seen = turns.length;
    env.CRASH_AT = points[kills] ?? '';
    const { signal, stdout } = await start('--json', ...(before ? ['resume', 'last'] : ['run', 'nested.yaml'])).ended;
    repeated.push(
      ...turns
        .slice(seen)
        .map(({ prompt }) => nameOf(prompt))
        .filter((name) => finished.includes(name)),
    );
    if (signal === 'SIGKILL') continue;

    const { data, error } = JSON.parse(stdout);
    const steps = data.steps.map(({ path, status, decisions }) => ({ path, status, decisions }));
    const prompts = [...new Set(turns.map(({ prompt }) => prompt))].sort();
    const log = readFileSync(join(dir, 'log.txt'), 'utf8');
    const result = { error, outputs: data.outputs, decisions: data.decisions, steps, prompts, log, repeated };
    return {
      kills,
      finished,
      turns: turns.length,
      strategies: new Set(data.steps.map(({ strategy }) => strategy)),
      result,
    };
  }
}

/** The turns whose answers are in the journal, whether or not their steps have ended. */
async function finishedTurns(observer): Promise<string[]> {
  const events = await Array.fromAsync(observer.events({ run: 'last' }));
  const ended = events.filter(({ operation, outcome }) => operation === 'agent run' && outcome === 'succeeded');
  const answered = new Set(ended.map(({ step }) => step));
  return events
    .filter(({ name, step }) => name === 'task' && answered.has(step))
    .map(({ value }) => nameOf(value.prompt));
}

test('a plan that nests every strategy survives kills with the same result, and repeats no finished turn', async () => {
  const calm = await trial([]);
  expect(calm.result).toMatchObject({
    error: null,
    outputs: { facts: { built: true, ticks: 2 } },
    log: 'round\nround\nbuilt\n',
  });
  expect([...calm.strategies]).toEqual(
    expect.arrayContaining(['sequential', 'graph', 'choreography', 'loop', 'htn', 'goap', 'supervisor', 'debate']),
  );
  expect(calm.turns).toBe(calm.result.prompts.length);

  const point = fc.tuple(fc.constantFrom('before', 'after'), fc.noBias(fc.integer({ min: 6, max: 16 })));
  const points = fc.sample(point, { seed: 9, numRuns: 40 }).map(([side, commit]) => `${side} commit ${commit}`);
  const killed = await trial(points);
  expect(killed.kills).toBeGreaterThanOrEqual(5);
  expect(killed.finished.length).toBeGreaterThan(5);
  expect(killed.result).toEqual(calm.result);
});

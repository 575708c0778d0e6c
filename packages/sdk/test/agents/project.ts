import { join } from 'node:path';
import { cleanEnv, repository } from '@writ/testbed';
import { scriptedAgents } from '@writ/testbed/agents';
import { onTestFinished } from 'vitest';
import { createWrit } from '../../src/index.ts';

/** Passes once `answer.txt` says 42. */
export const GATE = "gates: {right: {script: 'grep -qx 42 answer.txt || { echo the answer is wrong; exit 1; }'}}";
export const RIGHT = { write: { 'answer.txt': '42\n' } };
export const WRONG = { write: { 'answer.txt': '41\n' } };

/** A repository, with scripted agents and no sandbox. */
export async function project(script, { charter = {}, files = {}, env = {}, ...scripted } = {}) {
  const { bin, turns } = await scriptedAgents(script, scripted);
  // By their paths, so that an agent which is really installed on this machine is never found.
  const agents = {
    claude: { command: [join(bin, 'claude')], ...charter.agents?.claude },
    codex: { command: [join(bin, 'codex')] },
    other: { adapter: 'acp', command: [join(bin, 'acp-agent')], ...charter.agents?.other },
  };
  const cwd = repository({ 'writ.yaml': JSON.stringify({ sandbox: 'off', ...charter, agents }), ...files });
  const options = { cwd, env: cleanEnv(env) };
  const open = () => {
    const writ = createWrit(options);
    onTestFinished(() => writ.close());
    return writ;
  };
  const writ = open();
  return {
    ...options,
    writ,
    open,
    turns,
    run: (text, more, drive) => writ.run({ text, file: 'task.yaml', ...more }, drive),
  };
}

export const stepOf = ({ data }, path) => data.steps.find((step) => step.path === path);

export async function logOf(writ, run = 'last') {
  return (await writ.logs({ run })).data.lines.map(({ text }) => text).join('');
}

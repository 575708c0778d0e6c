import type { AgentWork } from '@writ/engine-api';
import { type Json, type JsonObject, WritError } from '@writ/kernel';
import { knownValue } from '../../classify/ahead.ts';
import type { Step } from '../../model/context.ts';
import { actorOf, renderFor } from '../../model/context.ts';
import { targetOf } from '../../placement/target.ts';
import { simulatedPass } from '../gates/kinds.ts';
import { type Kind, leavePlanned, type Simulator } from '../kind.ts';
import { noteUntried } from '../trial.ts';
import { previousAttempt } from './attempts.ts';
import { compileAgent } from './compile.ts';
import { plannedAgent, requireStartable } from './forecast.ts';
import { agentOutput } from './output.ts';
import { taskOf } from './task.ts';
import { checkAnswer } from './turn/answer.ts';
import { governTurn, judgeStart } from './turn/permit.ts';
import { agentView, callViews, conversationOf } from './view.ts';
import { runAgent } from './worker.ts';

export const agentKind: Kind<AgentWork> = {
  compile: { agent: compileAgent },
  work: runAgent,
  output: (work) => () => agentOutput(work),
  async check(work, { run, names, checkClone }) {
    await requireStartable(run, work, knownValue(work.agent, names));
    await checkClone();
  },
  plan(work, step, planner) {
    planner.hasWrites ||= work.access === 'edit';
    if (work.access === 'edit') noteUntried(step, planner);
    return leavePlanned(step, planner, plannedAgent(work, step));
  },
  ahead(work, step, { knows, tree }) {
    tree.willChange ||= work.access === 'edit';
    const agent = knows(work.agent) ? String(renderFor(step, work.agent)) : 'auto';
    const { record } = judgeStart(step.run, { agent, access: work.access }, actorOf(step));
    if (agent === 'host' || (record.effect === 'read' && record.verdict === 'allow')) return undefined;
    const { operation, action, effect, resource, verdict, params } = record;
    return {
      operation,
      action,
      effect,
      resource,
      verdict,
      params,
      knownLater: ['prompt'],
      covered: agent !== 'auto' && verdict !== 'deny',
    };
  },
  simulate: simulateAgent,
  view: agentView,
  detail: conversationOf,
  rowsBelow: callViews,
};

async function simulateAgent(work: AgentWork, step: Step, { ask, hold }: Simulator): Promise<Json> {
  // A stub stands for all of a step's attempts, so it is asked once.
  const { error, output: kept } = (!work.mends && previousAttempt(step.node)) || {};
  if (error) throw new WritError(error.code, error.message, { status: error.status, output: kept as JsonObject });
  const { agent, prompt, access, model = null, schema, gates } = taskOf(work, step);
  const target = targetOf(step);
  const usage = { inputTokens: null, outputTokens: null, usd: null };
  const verdicts = gates.map((gate) => simulatedPass(gate, target));
  const answer = { text: '', data: null, agent, model };
  const usual = { ...answer, lane: target.lane, changes: [], usage, verdicts, label: 'reported' };
  const effect = access === 'edit' ? 'write' : 'read';
  const take = () => ask(step, { operation: 'agent', effect, params: { agent, prompt } }, usual);
  const output = (await (agent === 'host'
    ? take()
    : governTurn(step, { agent, access, turn: 1 }, take))) as typeof usual;
  const { problems = [] } = schema ? await hold(checkAnswer(output, schema)) : {};
  if (problems.length === 0) return output;
  throw new WritError('schema_mismatch', `the answer does not fit the schema: ${problems.join('; ')}`, { output });
}

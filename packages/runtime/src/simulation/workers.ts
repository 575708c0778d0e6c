import type { Selector } from '@writ/doctrine';
import type { Operation, OperationWork, PinnedGate } from '@writ/engine-api';
import { isObject, type Json, type JsonObject, WritError } from '@writ/kernel';
import { taskOf } from '../agents/task.ts';
import { checkAnswer } from '../agents/turn/answer.ts';
import { asAction } from '../agents/turn/permit.ts';
import { renderFor, type Step } from '../drive/run.ts';
import { refuseBlocked, type Verdict } from '../gates/verdict.ts';
import { act } from '../lifecycle/act.ts';
import { checkout } from '../placement/place.ts';
import { type Target, targetOf, textOf } from '../placement/target.ts';
import { findOperation } from '../providers/registry.ts';
import { shownPath } from '../schedule/paths.ts';
import { renderParam } from '../workers/operation.ts';
import { WORKERS, type Workers } from '../workers/table.ts';
import type { SimulatedClock } from './clock.ts';
import type { SimulatedCall, StandIn } from './model.ts';

type Asked = Omit<SimulatedCall, 'step'>;
/** Gives the stand-in's output over the usual one, or throws its error. Undefined if it has no answer and there is no usual. */
type Ask = (step: Step, call: Asked, usual?: JsonObject) => Promise<Json | undefined>;

const COMMIT = '0'.repeat(40);

/** Workers that fill in and judge a step as the real ones do, and then ask the stand-in instead of acting. */
export function simulatedWorkers(standIn: StandIn, clock: SimulatedClock): Workers {
  const ask: Ask = async (step, call, usual) => {
    const result = standIn({ step: shownPath(step.node.path), ...call });
    if (!result) return usual;
    if (result.takesMs) await clock.sleep(result.takesMs, AbortSignal.any([step.cancel, step.deadline]));
    const { output = null, error } = result;
    const whole = usual && (output === null || isObject(output)) ? { ...usual, ...output } : output;
    if (!error) return whole;
    throw new WritError(error.code, error.message, {
      status: error.status,
      output: isObject(whole) ? whole : undefined,
    });
  };

  return {
    set: WORKERS.set,
    operation: (work, step) => operate(work, step, ask),
    async wait(work, step) {
      const isFirstLook = step.run.parts.clock.now() <= step.node.startedAt && !step.node.parent?.item.wraps;
      const params = { duration: renderFor(step, work.duration) };
      const output = isFirstLook ? await ask(step, { operation: 'wait', params }) : undefined;
      return output === undefined ? WORKERS.wait(work, step) : output;
    },
    async approve(work, step) {
      const output = await ask(step, { operation: 'approve', params: { text: renderFor(step, work.text) } });
      if (output === undefined) return WORKERS.approve(work, step);
      return { by: step.run.state.start.by ?? null, note: null, ...(output as JsonObject) };
    },
    async gate({ gates: [gate] }, step) {
      const usual = passed(gate, targetOf(step, gate.executionTarget as Selector | undefined));
      const given = (await ask(
        step,
        { operation: 'gate', effect: 'read', params: { gate: gate.name } },
        usual,
      )) as Verdict;
      const isWorded = given.verdict === 'pass' || given.message !== usual.message;
      const verdict = isWorded ? given : { ...given, message: `gate ${gate.name} did not pass` };
      refuseBlocked([verdict], verdict);
      return verdict;
    },
    async land(work, step) {
      const lane = textOf(step.run, step.node, work.lane, 'land');
      const verdicts = work.gates.map((gate) => passed(gate, { surface: 'candidate', lane }));
      const usual = { commit: COMMIT, branch: renderFor(step, '${run.branch}'), verdicts };
      return (await ask(step, { operation: 'land', effect: 'write', params: { lane } }, usual)) ?? null;
    },
    async agent(work, step) {
      const { agent, prompt, access, model = null, schema, gates } = taskOf(work, step);
      const target = targetOf(step);
      const usage = { inputTokens: null, outputTokens: null, usd: null };
      const verdicts = gates.map((gate) => passed(gate, target));
      const usual = {
        text: '',
        data: null,
        agent,
        model,
        lane: target.lane,
        changes: [],
        usage,
        verdicts,
        label: 'reported',
      };
      const effect = access === 'edit' ? 'write' : 'read';
      const take = () => ask(step, { operation: 'agent', effect, params: { agent, prompt } }, usual);
      const output = (await (agent === 'host'
        ? take()
        : asAction(step, { agent, access, turn: 1 }, take))) as typeof usual;
      const { problems = [] } = schema ? await clock.hold(checkAnswer(output, schema)) : {};
      if (problems.length === 0) return output;
      throw new WritError('schema_mismatch', `the answer does not fit the schema: ${problems.join('; ')}`, { output });
    },
  };
}

/** The real lifecycle, with a row whose `perform` asks the stand-in. */
async function operate(work: OperationWork, step: Step, ask: Ask): Promise<Json> {
  const { run, node } = step;
  const { provider, operation } = await findOperation(run.parts.providers, work.provider, [work.operation]);
  const { preview: _, pin: __, ensures: ___, ...kept } = operation;
  const row: Operation = {
    ...kept,
    recovery: operation.recovery === 'idempotent' ? 'idempotent' : undefined,
    async perform(params) {
      const { action, effect, resource } = node.action ?? {};
      const call = { operation: `${provider.name} ${operation.name}`, action, effect, resource, params };
      if (provider.name !== 'command') return ask(step, call);
      const output = (await ask(step, call, { exitCode: 0, stdout: '', stderr: '' })) as JsonObject;
      return operation.perform(params, { call: async () => output } as never);
    },
  };
  const providers = new Map(run.parts.providers).set(provider.name, {
    ...provider,
    operations: [row, ...provider.operations],
  });
  const params = Object.fromEntries(Object.keys(work.params).map((name) => [name, renderParam(work, name, step)]));
  const request = { ...work, params, place: checkout(run), fresh: work.polls };
  return act({ ...step, run: { ...run, parts: { ...run.parts, providers } } }, request);
}

function passed({ name, severity }: PinnedGate, { surface, lane }: Pick<Target, 'surface' | 'lane'>): Verdict {
  const message = `gate ${name} passed`;
  return {
    gate: name,
    verdict: 'pass',
    reason: null,
    message,
    severity,
    surface,
    lane,
    commit: COMMIT,
    tree: COMMIT,
    log: '',
  };
}

import type { Operation, OperationWork } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import { paramsFrom } from '../../classify/ahead.ts';
import type { RunContext, Step } from '../../model/context.ts';
import { itemsOf } from '../../model/plan.ts';
import { hasLanes, topologyOf } from '../../model/topology.ts';
import { act } from '../../operations/act.ts';
import { routed } from '../../operations/resolve.ts';
import { checkout } from '../../placement/place.ts';
import { isInWorktree } from '../../placement/target.ts';
import { nameOf, operationOf } from '../../registry/operations.ts';
import { outputSchemaOf } from '../../registry/output-schema.ts';
import type { Ahead, Kind, Simulator } from '../kind.ts';
import { operationAhead } from './ahead.ts';
import { OPERATION_RULES } from './compile.ts';
import { requestOf } from './params.ts';
import { judgePartly, planOperation } from './plan.ts';
import { operate } from './work.ts';

export const operationKind: Kind<OperationWork> = {
  compile: OPERATION_RULES,
  work: operate,
  async output(work, compiler) {
    const { operation } = await operationOf({ parts: compiler }, work);
    return () => outputSchemaOf(operation);
  },
  check: checkOperationStep,
  plan: planOperation,
  planUnreached: async (work, run) =>
    judgePartly(run, await operationOf(run, work), paramsFrom(work, {}), run.state.start.actor, staysInWorktrees(run)),
  ahead: operationAhead,
  simulate: simulateOperation,
};

function staysInWorktrees({ state: { plan } }: RunContext): boolean {
  return hasLanes(topologyOf(plan)) && !itemsOf(plan).some(({ executionTarget }) => executionTarget === 'repo_root');
}

async function checkOperationStep(work: OperationWork, ahead: Ahead): Promise<void> {
  const program = (await ahead.checkOperation(work))?.program;
  // A program given by its path, or with a PATH of its own, may be made by an earlier step.
  if (program && !program.includes('/') && !JSON.stringify(work.params.env ?? {}).includes('"PATH"'))
    await ahead.requireProgram(program);
}

/** The real lifecycle, with a row whose `perform` asks the stand-in. */
async function simulateOperation(work: OperationWork, step: Step, { ask }: Simulator): Promise<Json> {
  const found = await routed(step, requestOf(work, await operationOf(step.run, work), step));
  const { preview: _, pin: __, ensures: ___, details: ____, ...row } = found.operation;
  const operation: Operation = {
    ...row,
    recovery: row.recovery === 'idempotent' ? 'idempotent' : undefined,
    undo: undefined,
    async perform(params) {
      const { action, effect, resource } = step.node.action ?? {};
      const call = { operation: nameOf(found), action, effect, resource, params };
      if (!row.commandLine) return ask(step, call);
      const reply = await ask(step, call, { exitCode: 0, stdout: '', stderr: '' });
      return row.perform(params, { call: async () => reply } as never);
    },
  };
  return act(step, { ...found, operation, place: checkout(step.run), inWorktree: isInWorktree(step) });
}

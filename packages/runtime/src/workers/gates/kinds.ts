import type { Selector } from '@writ/doctrine';
import type { PinnedGate, Work } from '@writ/engine-api';
import { paramsFrom } from '../../classify/ahead.ts';
import { actorOf, renderFor, type Step, type WorkOf } from '../../model/context.ts';
import type { Target } from '../../model/place.ts';
import { isInWorktree, targetOf, textOf } from '../../placement/target.ts';
import { withoutOtherLanes } from '../../placement/work.ts';
import { operationOf } from '../../registry/operations.ts';
import { type Kind, leavePlanned, type Planner } from '../kind.ts';
import { judgePartly } from '../operation/plan.ts';
import { commandsBehind, compileGate, compileLand } from './compile.ts';
import { isProjects, judgeGates } from './judge.ts';
import { land } from './land.ts';
import { GATE_OUTPUT, LAND_OUTPUT } from './outputs.ts';
import { refuseBlocked, type Verdict } from './verdict.ts';

const NO_COMMIT = '0'.repeat(40);

export const gateKind: Kind<WorkOf<'gate'>> = {
  compile: { gate: compileGate },
  output: () => () => GATE_OUTPUT,
  plan: planGates,
  triable: true,

  /** Its output is the verdict, whatever that is. */
  async work({ gates }, step) {
    const target = targetOf(step, gates[0].executionTarget as Selector | undefined);
    const verdicts = await withoutOtherLanes(step, target, () => judgeGates(step, gates));
    const output = { ...verdicts[0] };
    refuseBlocked(verdicts, output, gates);
    return output;
  },

  async simulate({ gates: [gate] }, step, { ask }) {
    const usual = simulatedPass(gate, targetOf(step, gate.executionTarget as Selector | undefined));
    const call = { operation: 'gate', effect: 'read', params: { gate: gate.name } } as const;
    const given = (await ask(step, call, usual)) as Verdict;
    const isWorded = given.verdict === 'pass' || given.message !== usual.message;
    const verdict = isWorded ? given : { ...given, message: `gate ${gate.name} did not pass` };
    refuseBlocked([verdict], verdict);
    return verdict;
  },
};

export const landKind: Kind<WorkOf<'land'>> = {
  compile: { land: compileLand },
  output: () => () => LAND_OUTPUT,
  work: land,
  ahead(_work, _step, { tree }) {
    tree.willChange = true;
    return undefined;
  },
  plan: planGates,
  triable: true,

  async simulate(work, step, { ask }) {
    const lane = textOf(step.run, step.node, work.lane, 'land');
    const verdicts = work.gates.map((gate) => simulatedPass(gate, { surface: 'candidate', lane }));
    const usual = { commit: NO_COMMIT, branch: renderFor(step, '${run.branch}'), verdicts };
    return (await ask(step, { operation: 'land', effect: 'write', params: { lane } }, usual)) ?? null;
  },
};

/** A plan shows the strictest of policy's verdicts on the programs that the step's gates would start. */
async function planGates(_: Work, step: Step, planner: Planner): Promise<never> {
  const { run, node } = step;
  const judged = await Promise.all(
    commandsBehind(run.state.plan, node.item).map(async (work) =>
      judgePartly(run, await operationOf(run, work), paramsFrom(work, {}), actorOf(step), gatesAreContained(step)),
    ),
  );
  const [strictest] = ['deny', 'ask', 'allow'].flatMap((each) => judged.filter(({ verdict }) => verdict === each));
  return leavePlanned(step, planner, { verdict: strictest?.verdict, reason: strictest?.reason });
}

export function gatesAreContained(step: Step): boolean {
  const { item } = step.node;
  return (
    isInWorktree(step) || (item.kind === 'primitive' && 'gates' in item.work && !!item.work.gates?.every(isProjects))
  );
}

export function simulatedPass(
  { name, severity }: PinnedGate,
  { surface, lane }: Pick<Target, 'surface' | 'lane'>,
): Verdict {
  const stamp = { commit: NO_COMMIT, tree: NO_COMMIT };
  const passed = { verdict: 'pass', reason: null, message: `gate ${name} passed` } as const;
  return { gate: name, ...passed, severity, surface, lane, ...stamp, log: '' };
}

import type { Charter } from '@writ/charter';
import { escapeTemplate, isTemplated } from '@writ/doctrine';
import type { AgentWork, Compound, PlanItem } from '@writ/engine-api';
import { isObject, type JsonObject, WritError } from '@writ/kernel';
import { itemOf } from '../../compile/leaf.ts';
import { shorten } from '../../compile/step.ts';
import { noted } from '../../model/notes.ts';
import type { Target } from '../../model/place.ts';
import { itemsOf } from '../../model/plan.ts';
import { lineage, type Node, type RunState } from '../../model/state/state.ts';
import type { Continued, StepNotes } from '../../model/stored/notes.ts';
import { lanesOf } from '../../placement/prepare.ts';
import { targetOf, textOf, treeKey } from '../../placement/target.ts';
import { attempts, onConflict } from '../../strategies/mending.ts';
import { turnsUpTo } from '../../workers/agents/attempts.ts';
import { withAttempts } from '../../workers/agents/compile.ts';
import { landLabel, mending, requiredGates } from '../../workers/gates/compile.ts';
import type { NewRun } from '../start.ts';
import { workOf } from './candidates.ts';

type Request = { readonly charter: Charter; readonly prompt: string; readonly agent?: string | undefined };

const literal = (text: string) => String(escapeTemplate(text));

/**
 * A run that gives this agent step one more task: in the same trees, under the same gates, and landed as it was.
 * Only for Writ's own packages.
 */
export function continuationOf(
  state: RunState,
  node: Node,
  request: Request,
): Pick<NewRun, 'plan' | 'source' | 'branch' | 'continues'> {
  const { plan, start } = state;
  const target = targetOf({ run: { state }, node });
  // The new run is made from the masked record, and a masked address would name another clone.
  if (target.repo?.url.includes('[secret ')) {
    throw new WritError(
      'invalid',
      `run ${start.run} cannot be continued, since the address of its repository holds a secret`,
      {
        hint: 'Take the login out of "repo", and let git or the forge\'s token supply it.',
      },
    );
  }
  const continues = handedOver(state, node, target, request);
  const root: Compound = {
    kind: 'compound',
    key: '',
    label: plan.capability,
    children: [agentItem(node, target, request), ...landItem(state, target, request)],
    strategy: { name: 'sequential' },
    failFast: true,
    output: {},
    lock: `continuations of ${continues.trees}`,
    repo: target.repo && { url: literal(target.repo.url), ref: target.repo.ref && literal(target.repo.ref) },
  };
  const surfaces = plan.surfaces && { ...plan.surfaces, lanes: { '': lanesOf({ run: { state }, node }) } };
  return { plan: { ...plan, inputs: {}, root, called: {}, surfaces }, source: null, branch: start.branch, continues };
}

function agentItem(node: Node, { lane, surface }: Target, { prompt, agent = speakerOf(node) }: Request): PlanItem {
  const { continues: _, attempts: own, ...task } = noted(node, 'task') as StepNotes['task'];
  const work: AgentWork = {
    ...task,
    type: 'agent',
    agent: literal(agent),
    prompt: literal(prompt),
    model: agent === speakerOf(node) ? task.model && literal(task.model) : undefined,
    delegate: task.delegate?.map(literal),
    fallback: undefined,
  };
  const { timeoutMs } = node.item;
  const label = shorten(`agent ${agent}: ${prompt}`);
  const leaf = withAttempts(
    { label, work },
    { attempts: own ?? attemptsOf(node.parent?.item, attempts.name), timeoutMs },
  );
  return {
    ...itemOf(leaf, { key: 'agent' }),
    id: 'agent',
    timeoutMs: leaf.repeat ? undefined : timeoutMs,
    actor: lineage(node).find(({ item }) => item.actor)?.item.actor,
    ...(lane === null ? { executionTarget: surface } : { lane: literal(lane) }),
  };
}

/** The land that took this lane or, in a run that stopped short, the one that was certain to. */
function landItem(state: RunState, target: Target, { charter }: Request): PlanItem[] {
  const { lane } = target;
  if (lane === null) return [];
  const run = { state };
  const began = [...state.nodes.values()].findLast((node) => {
    const work = landOf(node.item);
    if (!work || node.status === 'skipped' || node.error?.code === 'expression') return false;
    const named = textOf(run, node, work.lane, 'land');
    return named === lane && treeKey(targetOf({ run, node }, 'lane', named)) === treeKey(target);
  });
  const ahead = state.status === 'succeeded' ? [] : state.plan.root.children.filter((item) => item.if === undefined);
  const item = began?.item ?? ahead.map(coreOf).find((each) => landOf(each)?.lane === literal(lane));
  const land = item && landOf(item);
  if (!land) return [];

  const around = itemsOf(state.plan).find((each) => each.kind === 'compound' && each.children[0] === item);
  const tries = attemptsOf(around, onConflict.name);
  const helper = around?.kind === 'compound' ? around.children[1] : undefined;
  const mender = helper?.kind === 'primitive' && helper.work.type === 'agent' ? helper.work.agent : '';
  // A template cannot be filled in the new run, which has none of the old one's values.
  const repeat = tries
    ? mending(literal(lane), isTemplated(mender) ? '${steps.agent.output.agent}' : mender, tries)
    : undefined;
  const required = requiredGates(charter, (message, hint) => {
    throw new WritError('invalid', message, { hint });
  });
  const gates = [...required, ...land.gates.filter(({ name }) => !required.some((gate) => gate.name === name))];
  const work = { type: 'land', lane: literal(lane), gates } as const;
  const label = landLabel(lane, gates);
  return [{ ...itemOf({ label, work, repeat }, { key: 'land' }), id: 'land' }];
}

function handedOver(state: RunState, node: Node, target: Target, { agent = speakerOf(node) }: Request): Continued {
  const { run, continues: earlier } = state.start;
  const conversation = noted(node, 'conversation') ?? earlier?.conversation;
  const canGoOn = conversation?.agent === agent && (conversation.session !== undefined || agent === 'host');
  const trees = [target, targetOf({ run: { state }, node }, 'primary')].map((each) => `tree ${treeKey(each)}`);
  const isKept = (name: string) => trees.includes(name) || /^(untrusted|base|repo|fetching) /.test(name);
  const said = isObject(node.output) && typeof node.output.text === 'string' ? node.output.text : undefined;
  return {
    run,
    trees: earlier?.trees ?? run,
    notes: Object.fromEntries([...state.notes].filter(([name]) => isKept(name))) as JsonObject,
    conversation: canGoOn ? conversation : undefined,
    task: [earlier?.task, noted(node, 'task')?.prompt].filter(Boolean).join('\n\nAnd then:\n\n'),
    summary: said ?? turnsUpTo(node).at(-1)?.text ?? earlier?.summary ?? '',
    before: target.tree?.kind === 'lane' ? undefined : (earlier?.before ?? noted(node, 'before')?.tree),
  };
}

const speakerOf = (node: Node) =>
  (noted(node, 'conversation') ?? noted(node, 'agent'))?.agent ?? workOf(node)?.agent ?? '';
const landOf = (item: PlanItem) => (item.kind === 'primitive' && item.work.type === 'land' ? item.work : undefined);
const coreOf = (item: PlanItem): PlanItem =>
  item.kind === 'compound' && item.wraps && item.children[0] ? coreOf(item.children[0]) : item;

function attemptsOf(item: PlanItem | undefined, strategy: string): number | undefined {
  return item?.kind === 'compound' && item.strategy.name === strategy
    ? Number(item.strategy.options?.attempts)
    : undefined;
}

import { namesInExpression } from '@writ/doctrine';
import type { Store } from '@writ/engine-api';
import type { Json } from '@writ/kernel';
import { didYouMean, showSealed, WritError } from '@writ/kernel';
import type { Wanted } from '../journal/codec.ts';
import { readState } from '../journal/read.ts';
import type { Providers } from '../model/parts.ts';
import { itemsOf } from '../model/plan.ts';
import { loaded } from '../model/stand-in.ts';
import { numberedPath, stepName } from '../model/state/names.ts';
import { evaluated } from '../model/state/scope.ts';
import type { RunState } from '../model/state/state.ts';
import type { StepDetail } from '../model/views.ts';
import { answersOf } from './answers.ts';
import { outline } from './outline.ts';
import { kindAt, stepView } from './run.ts';

const MOST_STEPS = 1000;
const READABLE = ['inputs', 'steps', 'vars', 'run'];

/** A run's state with its secrets masked and every value loaded. Only for Writ's own packages. */
export async function readWhole(store: Store, run: string): Promise<RunState> {
  const wanted: Wanted = ({ type }, field) => field !== 'output' || type === 'step.settled';
  return (await readState(store, run, { wanted, open: showSealed })).state;
}

/** The step with this path, this path by names, or this id. Only for Writ's own packages. */
export function stepDetail(state: RunState, providers: Providers, wanted: string): StepDetail {
  const { run } = state.start;
  const rows = [...outline(state.plan, state.root, state.endedAt === undefined ? 'pending' : 'skipped')];
  const numbered = numberedPath(state, wanted);
  const exact = rows.filter(({ path }) => path === numbered);
  const found = exact.length > 0 ? exact : rows.filter(({ item, name }) => item.id === wanted || name === wanted);
  const [row, other] = found;
  if (!row) {
    const likely = didYouMean(wanted, [...new Set(rows.flatMap(({ item, name }) => name ?? item.id ?? []))]);
    const hint = [likely, `See: writ show ${run}`].filter(Boolean).join(' ');
    throw new WritError('invalid', `run ${run} has no step "${wanted}"`, { hint });
  }
  if (other) {
    const paths = found.slice(0, 10).map(({ path, node }) => (node && stepName(node)) ?? path);
    const hint = `Name one: ${paths.join(', ')}${found.length > paths.length ? ', …' : ''}`;
    throw new WritError('invalid', `"${wanted}" names ${found.length} steps`, { hint });
  }
  const within = rows.slice(rows.indexOf(row) + 1).slice(0, MOST_STEPS);
  const end = within.findIndex(({ depth }) => depth <= row.depth);
  const { outputRef: _, action, ...view } = stepView(row, providers);
  const inside = within.slice(0, end < 0 ? undefined : end);
  const paths = new Set([row, ...inside].map(({ path }) => path));
  const answers = answersOf(state).filter(({ step }) => paths.has(step));
  return {
    run,
    ...view,
    ...(row.coreNode && kindAt(row.coreNode)?.detail?.(row.coreNode)),
    ...(answers.length > 0 && { answers }),
    output: loaded(row.node?.output ?? null),
    ...(action && { action: { ...action, params: row.coreNode?.action?.params ?? {} } }),
    steps: inside.map((each) => stepView(each, providers)),
  };
}

/** An expression's value where the capability's `outputs` stand. Only for Writ's own packages. */
export function evaluateIn(state: RunState, text: string): Json {
  const expression = /^\s*\$\{(.*)\}\s*$/s.exec(text)?.[1] ?? text;
  const [unknown] = namesInExpression(expression).find(([name = '']) => !READABLE.includes(name)) ?? [];
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, READABLE) ?? `It can read ${READABLE.join(', ')}.`;
    throw new WritError('invalid', `"${unknown}" is not among a run's values`, { hint });
  }
  const ids = [...itemsOf(state.plan), ...state.nodes.values().map(({ item }) => item)].map(({ id, key }) => id ?? key);
  const [, id] =
    namesInExpression(expression).find(([name, key]) => name === 'steps' && key && !ids.includes(key)) ?? [];
  if (id !== undefined) {
    const hint = didYouMean(id, ids) ?? `See: writ show ${state.start.run}`;
    throw new WritError('invalid', `run ${state.start.run} has no step "${id}"`, { hint });
  }
  if (!state.root) throw new WritError('invalid', `run ${state.start.run} has not begun, and has no values`);
  return loaded(evaluated(expression, { state, node: state.root }));
}

import { WritError } from '@writ/kernel';
import type { ActionEvent, Event, EventOf, RunEvent, StepEvent, Timed } from '../events.ts';
import { childrenOf } from '../plan.ts';
import { pinnedPlan } from '../stored/pinned.ts';
import { addAnswer, addOverride } from './answers.ts';
import { rememberAnswer, rememberShown } from './history.ts';
import { addTurn, countSettled, createNode } from './nodes.ts';
import { parentPath } from './paths.ts';
import { renewKeys, reopen, undoneCompounds } from './reopen.ts';
import { rewind } from './rewind.ts';
import { isCompound, isSettled, lineage, type Node, type RunState, watches } from './state.ts';
import { keepVars } from './vars.ts';
import { foldWrite } from './writes.ts';

export function initialState(start: Timed<EventOf<'run.started'>>): RunState {
  return {
    start,
    plan: pinnedPlan(start),
    status: 'running',
    endedAt: undefined,
    wakeAt: undefined,
    activeMs: 0,
    latestAt: start.at,
    error: undefined,
    root: undefined,
    nodes: new Map(),
    working: new Set(),
    watching: new Set(),
    vars: new Map(),
    varsKnownLater: new Set(),
    written: new Map(),
    writes: new Map(),
    lists: new Map(),
    unsettled: new Map(),
    answers: new Map(),
    history: [],
    firstShown: new Map(),
    ahead: undefined,
    planApprovals: new Map(),
    overrides: start.override ? [start.override] : [],
    notes: new Map(Object.entries(start.continues?.notes ?? {})),
    restarts: new Map(),
    rewinds: [],
    askedAgain: [],
  };
}

/** Applies one event. A step moves only from the state that the event expects, and anything else throws. */
export function fold(state: RunState, event: Timed<Event>): void {
  countTime(state, event);
  if (!('step' in event)) foldRun(state, event);
  else if (event.type === 'step.started') startStep(state, event);
  else foldStarted(state, event);
}

function foldStarted(state: RunState, event: Timed<StepEvent | ActionEvent>): void {
  const node = state.nodes.get(event.step);
  // A denial before the first step names a step that never starts.
  if (!node && event.type === 'action.denied') return;
  if (!node) throw refused(event, 'has not started');
  if ('operation' in event) foldAction(state, node, event);
  else if (!isSettled(node)) foldStep(state, node, event);
  else if (event.type !== 'step.log') throw refused(event, 'has already settled');
}

function countTime(state: RunState, { type, at }: Timed<Event>): void {
  if (at === state.latestAt) return;
  // Before a resume nobody was running, even if the last owner died without saying so.
  const isAtWork = type !== 'run.resumed' && state.working.values().some(({ status }) => status === 'running');
  if (isAtWork) state.activeMs += Math.max(0, at - state.latestAt);
  state.latestAt = at;
}

function foldRun(state: RunState, event: Timed<RunEvent>): void {
  switch (event.type) {
    case 'run.started':
      throw new WritError('journal_invalid', 'the run starts twice');
    case 'run.resumed':
      if (event.reopen) reopen(state, event.restart ?? [], event.at);
      if (event.rewind) rewind(state, event, event.rewind);
      state.overrides = addOverride(state.overrides, event.override);
      Object.assign(state, { status: 'running', wakeAt: undefined, endedAt: undefined, error: undefined });
      return;
    case 'run.waiting':
      Object.assign(state, { status: 'waiting', wakeAt: event.wakeAt, ahead: event.ahead });
      return;
    case 'run.interrupted':
      state.status = 'interrupted';
      return;
    case 'run.ended':
      Object.assign(state, { status: event.status, error: event.error, endedAt: event.at });
      return;
    case 'run.pruned':
      state.prunedAt = event.at;
      return;
    case 'run.noted':
      state.notes.set(event.name, event.value);
      return;
  }
}

function startStep(state: RunState, event: Timed<EventOf<'step.started'>>): void {
  if (state.nodes.has(event.step)) throw refused(event, 'has already started');
  const parent = event.step === '' ? undefined : state.nodes.get(parentPath(event.step));
  if (event.step !== '' && (!parent || isSettled(parent))) throw refused(event, 'has no running parent');
  const tried = event.again && typeof event.child === 'number' ? parent?.children?.latest[event.child] : undefined;
  if (tried?.status === 'failed') for (const each of undoneCompounds(tried)) renewKeys(state, each);
  const node = createNode(state, parent && isCompound(parent) ? parent : undefined, event);
  state.nodes.set(node.path, node);
  if (!isCompound(node)) state.working.add(node);
  if (!node.parent) state.root = isCompound(node) ? node : undefined;
  else if (typeof event.child === 'number') addTurn(node.parent, node);
  else node.parent.children[event.child] = node;
}

function foldStep(state: RunState, node: Node, event: Timed<StepEvent>): void {
  switch (event.type) {
    case 'step.opened': {
      if (!isCompound(node)) return;
      const { items, names, after, inputs, lock } = event;
      const definitions = childrenOf(state.plan, node.item);
      const queued = lock !== undefined || event.queued === true;
      Object.assign(node.children, { opened: true, queued, definitions, items, names, after, inputs, lock });
      if (queued) state.working.add(node);
      if (watches(node)) state.watching.add(node);
      return;
    }
    case 'step.decided':
      if (node.children && event.newRound) node.children.round++;
      if (event.reason !== undefined) node.children?.decisions.push(event.reason);
      return;
    case 'step.expanded':
      if (node.children) node.children.definitions = [...node.children.definitions, ...event.children];
      return;
    case 'step.waiting':
      Object.assign(node, { status: 'waiting', wait: event.wait });
      if (event.wait.approvers || node.asked) node.asked = event.wait;
      rememberShown(state, event.wait, event.at);
      return;
    case 'step.continued':
      Object.assign(node, { status: 'running', wait: undefined });
      if (node.children) node.children.queued = false;
      if (node.children) state.working.delete(node);
      return;
    case 'step.answered':
      addAnswer(state, { ...event.answer, at: event.at });
      rememberAnswer(state, node, { ...event.answer, at: event.at });
      return;
    case 'step.closing':
      node.closing = { status: event.status, output: event.output, error: event.error };
      if (isCompound(node)) state.watching.delete(node);
      return;
    case 'step.settled':
      settleStep(state, node, event);
      return;
    case 'step.noted':
      node.notes ??= new Map();
      node.notes.set(event.name, event.value);
      return;
    case 'step.spawned':
      node.groups = [...(node.groups ?? []), event.group];
      return;
  }
}

function settleStep(state: RunState, node: Node, event: Timed<EventOf<'step.settled'>>): void {
  node.status = event.status;
  node.output = event.output ?? null;
  node.largeOutput = event.large?.output;
  node.error = event.error;
  node.endedAt = event.at;
  node.wait = undefined;
  node.groups = undefined;
  node.met = event.status === 'failed' ? node.item.continueOnError === true : event.status !== 'cancelled';
  state.working.delete(node);
  if (isCompound(node)) state.watching.delete(node);
  if (node.parent && node.index >= 0) countSettled(node.parent, node);
  keepVars(state, node);
}

function foldAction(state: RunState, node: Node, event: Timed<ActionEvent>): void {
  if (event.type !== 'action.denied') foldWrite(state, node, event);
  if (event.type !== 'action.ended') {
    node.action = event;
    if (event.type === 'action.began' && event.key) state.unsettled.set(event.key, { ...event, key: event.key });
    else if (event.type === 'action.began') node.openActions = [...(node.openActions ?? []), event.operation];
    return;
  }
  if (event.key === undefined) {
    const rest = node.openActions?.toSpliced(node.openActions.indexOf(event.operation), 1);
    node.openActions = rest?.length ? rest : undefined;
    return;
  }
  if (event.outcome === 'succeeded') state.written.set(event.key, event.output ?? null);
  const intent = state.unsettled.get(event.key);
  if (intent && event.outcome === 'unknown') state.unsettled.set(event.key, { ...intent, error: event.error });
  else state.unsettled.delete(event.key);
  for (const each of event.outcome === 'failed' ? [] : lineage(node)) {
    each.wrote = true;
    if (each.children?.items) state.lists.set(each.key, each.children.items);
  }
}

const refused = (event: StepEvent | ActionEvent, why: string) =>
  new WritError('journal_invalid', `${event.type} cannot apply: step "${event.step}" ${why}`);

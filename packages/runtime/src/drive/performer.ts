import { canonicalJson, WritError } from '@writ/kernel';
import type { Run } from '../model/context.ts';
import { isAnswered } from '../model/state/answers.ts';
import type { Node } from '../model/state/state.ts';
import { isSettled } from '../model/state/state.ts';
import type { Command } from '../schedule/commands.ts';
import { close, record } from '../schedule/commands.ts';
import { failure } from '../schedule/ending.ts';
import type { Agenda } from './agenda.ts';
import type { Driving } from './driving.ts';
import { POLL_MS } from './driving.ts';
import { createLocks } from './locks.ts';
import type { Timers } from './timers.ts';
import type { Result } from './work.ts';
import { work } from './work.ts';

export type Performer = ReturnType<typeof createPerformer>;

const cancelled = () => new WritError('cancelled', 'the step was cancelled');

/** Performs the scheduler's commands: it starts and stops workers, sets timers, and reports what comes of them. */
export function createPerformer(run: Run, driving: Driving, agenda: Agenda, timers: Timers<Node>) {
  const { state, parts } = run;
  const locks = createLocks(run);
  const running = new Map<Node, AbortController>();
  const expanding = new Set<Node>();
  let isStopping = false;

  function dispatch(node: Node): void {
    if (isSettled(node) || running.has(node) || isStopping) return;
    if (node.item.kind === 'primitive') timers.clear(node);
    const cancel = new AbortController();
    running.set(node, cancel);
    if (node.closing) cancel.abort(cancelled());
    work(run, node, cancel, { driving, locks }).then((result) =>
      agenda.report(() => {
        running.delete(node);
        return isSettled(node) ? [] : afterWork(node, result);
      }),
    );
  }

  function afterWork(node: Node, { ending, wait }: Result): Command[] {
    // An interrupted step has not ended. It is dispatched again on resume.
    if (ending?.status === 'cancelled' && !node.closing && isStopping) return [];
    if (node.children && node.closing) return [];
    if (ending) return node.children ? [close(node.path, ending)] : agenda.ask({ type: 'finished', node, ending });
    if (!wait) return [record({ type: 'step.continued', step: node.path })];
    if (node.closing) return agenda.ask({ type: 'finished', node, ending: { status: 'cancelled' } });

    const again = () => agenda.report(() => [{ do: 'dispatch', node }]);
    if (wait.reason === 'lock') timers.set(node, 'lock', parts.clock.now() + POLL_MS, again);
    else if (wait.until !== undefined) timers.set(node, 'wait', wait.until, again);
    // The answer may have come while the step was looking again.
    if (isAnswered(state, wait)) return [{ do: 'dispatch', node }];
    const isSame = node.wait && canonicalJson(node.wait) === canonicalJson(wait);
    return isSame ? [] : [record({ type: 'step.waiting', step: node.path, wait })];
  }

  async function expand({ node, steps, reason }: Extract<Command, { do: 'expand' }>): Promise<void> {
    if (expanding.has(node)) return;
    expanding.add(node);
    const decided = reason === undefined ? [] : [record({ type: 'step.decided', step: node.path, reason })];
    const commands = await driving.expand(node, steps).then(
      (children) => [...decided, record({ type: 'step.expanded', step: node.path, children })],
      (error) => [close(node.path, failure(error))],
    );
    agenda.report(() => (expanding.delete(node) && !node.closing && !isSettled(node) ? commands : []));
  }

  function perform(command: Command): void {
    if (command.do === 'record' || isSettled(command.node)) return;
    const { node } = command;
    if (command.do === 'expand') expand(command);
    else if (command.do === 'alarm')
      timers.set(node, 'alarm', command.at, () =>
        agenda.report(() => agenda.ask({ type: 'alarm', node: command.node })),
      );
    else if (command.do === 'dispatch' || !running.has(node)) dispatch(node);
    else timers.set(node, 'alarm', parts.clock.now() + command.graceMs, () => running.get(node)?.abort(cancelled()));
  }

  return {
    running,
    expanding,
    isStopping: () => isStopping,

    /** Stores the pass's events in one batch, and only then acts on them. */
    async storeAndPerform(): Promise<void> {
      const [commands, unlocked] = [agenda.commands.splice(0), agenda.unlocked.splice(0)];
      await run.flush();
      for (const node of unlocked) await locks.leave(node);
      for (const command of commands) perform(command);
      if (unlocked.length > 0) for (const node of state.working) if (node.wait?.reason === 'lock') dispatch(node);
    },

    /** Starts nothing more. Unless it is to `drain`, it also cancels what has started. */
    stop({ drain = false } = {}): void {
      isStopping = true;
      if (!drain) for (const cancel of running.values()) cancel.abort(cancelled());
    },
  };
}

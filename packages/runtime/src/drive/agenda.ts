import type { Json } from '@writ/kernel';
import { type Run, renderFor } from '../model/context.ts';
import type { Event, EventOf } from '../model/events.ts';
import { definitionAt } from '../model/state/nodes.ts';
import { parentPath } from '../model/state/paths.ts';
import type { Node } from '../model/state/state.ts';
import { isCompound } from '../model/state/state.ts';
import type { Command, Input } from '../schedule/commands.ts';
import { schedule } from '../schedule/schedule.ts';
import type { Timers } from './timers.ts';

export type Agenda = ReturnType<typeof createAgenda>;

/** Stands between the scheduler and all that happens: results come in, events are recorded, and commands wait here. */
export function createAgenda(run: Run, timers: Timers<Node>) {
  const { state, parts } = run;
  const fill = (node: Node, template: Json) => renderFor({ run, node }, template);

  const agenda = {
    /** What workers and timers have reported since the last pass. */
    results: [] as (() => Command[])[],
    /** To be performed once the events so far are stored. */
    commands: [] as Command[],
    /** The compounds that have settled, and so give up their locks. */
    unlocked: [] as Node[],
    /** Held back until the run's work is saved on its branches. */
    ending: undefined as EventOf<'run.ended'> | undefined,
    wake() {},

    ask: (input: Input) => schedule(parts.strategies, state, input, fill),

    /** The commands are worked out in the next pass, from the state as it is then. */
    report(result: () => Command[]): void {
      agenda.results.push(result);
      agenda.wake();
    },

    /** Records what the commands record, and asks the scheduler about each event, until it has no more to say. */
    apply(first: Command[]): void {
      const recorded: Input[] = [];
      for (let [commands, next] = [first, 0]; ; ) {
        for (const command of commands) {
          if (command.do !== 'record') agenda.commands.push(command);
          else if (command.event.type === 'run.ended') agenda.ending = command.event;
          else {
            run.record(withSafeLabel(run, command.event));
            recorded.push(command.event);
          }
        }
        const event = recorded[next++];
        if (!event) return;
        const node = event.type === 'step.settled' ? state.nodes.get(event.step) : undefined;
        if (node) timers.clear(node);
        if (node?.children?.lock !== undefined) agenda.unlocked.push(node);
        commands = agenda.ask(event);
      }
    },
  };
  return agenda;
}

/** A short secret is masked only where it is known to stand, so a label that would show one keeps its templates. */
function withSafeLabel({ state, credentials }: Run, event: Event): Event {
  if (event.type !== 'step.started') return event;
  if (!credentials.learned.all.some(({ only, value }) => only && event.label.includes(value))) return event;
  const parent = state.nodes.get(parentPath(event.step));
  return parent && isCompound(parent) && event.step
    ? { ...event, label: definitionAt(parent, event.child).label }
    : event;
}

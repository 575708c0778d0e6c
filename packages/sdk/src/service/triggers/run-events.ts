import type { Trigger } from '@writ/doctrine';
import type { Actor, RunStatus, Store } from '@writ/engine-api';
import { readEvents, type ShownEvent } from '@writ/runtime';
import { clip } from './deliveries.ts';

/** Something that happened to a run, of a type that a trigger can follow. `seq` is its number in the journal. */
export type RunEvent = {
  readonly type: NonNullable<Trigger['on']>[number];
  readonly seq: number;
  readonly at: number;
  readonly status: RunStatus;
  readonly summary: string;
};

export type History = {
  readonly start: {
    readonly capability: string;
    readonly actor: Actor;
    readonly by?: string;
    readonly follows?: string;
  };
  readonly events: readonly RunEvent[];
  /** The number of the journal's last event. */
  readonly length: number;
};

type Happening = Pick<RunEvent, 'type' | 'status'> & { readonly words: string };
type Wait = Extract<ShownEvent, { type: 'step.waiting' }>['wait'];

const SUMMARY_LENGTH = 2000;
const WAITS_SHOWN = 5;

/** Undefined if the run has no event yet. Secrets are masked. */
export async function historyOf(store: Store, run: string): Promise<History | undefined> {
  const read = createReader();
  const events: RunEvent[] = [];
  let start: History['start'] | undefined;
  let length = 0;
  for await (const event of readEvents(store, run)) {
    length = event.seq;
    if (event.type === 'run.started') start = event;
    for (const { words, ...happening } of read(event)) {
      const summary = `${start?.capability} (run ${run}, started by ${start?.by ?? start?.actor}) ${words}`;
      events.push({ ...happening, seq: event.seq, at: event.at, summary: clip(summary, SUMMARY_LENGTH) });
    }
  }
  return start && { start, events, length };
}

/** Takes a journal's events in order, and says what is news in each. */
function createReader(): (event: ShownEvent) => Happening[] {
  const waits = new Map<string, Wait>();
  /** A run stops again after each of several approvals, and one override may pass many actions. */
  const told = new Set<string>();
  const isNews = (...what: unknown[]) => told.size < told.add(JSON.stringify(what)).size;
  let denial: string | undefined;

  return (event) => {
    switch (event.type) {
      case 'step.waiting':
        if (event.wait.reason !== 'timer' && event.wait.reason !== 'lock') waits.set(event.step, event.wait);
        return [];
      case 'step.continued':
      case 'step.closing':
      case 'step.settled':
        waits.delete(event.step);
        return [];
      case 'run.resumed':
        if (event.rewind) told.clear();
        return [];
      case 'run.waiting': {
        const fresh = [...waits].filter(([step, { digest, message }]) => isNews(step, digest ?? message));
        const words = `waits: ${listed(fresh.map(([, wait]) => wait.message))}`;
        return fresh.length > 0 ? [{ type: 'waiting', status: 'waiting', words }] : [];
      }
      case 'action.began':
        return (event.overridden ?? [])
          .filter(({ by, reason }) => isNews(by, reason))
          .map(({ rule, by, reason }) => ({
            type: 'overridden',
            status: 'running',
            words: `passed the rule ${rule} for ${named(event)}. ${by} gave the reason: ${reason}`,
          }));
      case 'action.denied':
        denial ??= `was denied ${named(event)}: ${event.reason}`;
        return [];
      case 'run.ended': {
        const { status, error } = event;
        const words = error ? `${status}: ${error.message}` : status;
        const denied = denial === undefined ? [] : [{ type: 'denied', status, words: denial } as const];
        denial = undefined;
        waits.clear();
        told.clear();
        return status === 'cancelled' ? denied : [...denied, { type: status, status, words }];
      }
      default:
        return [];
    }
  };
}

const named = ({ action, resource }: { action: string; resource?: string }) =>
  resource ? `${action} on ${resource}` : action;

function listed(messages: readonly string[]): string {
  const more = messages.length - WAITS_SHOWN;
  return [...messages.slice(0, WAITS_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])].join('\n');
}

import type { Batch, Journal, LedgerLine, RunSummary } from '@writ/engine-api';
import type { Secrets } from '@writ/kernel';
import type { Event, Large, Timed } from '../model/events.ts';
import type { RunState } from '../model/state/state.ts';
import { encode } from './codec.ts';
import type { Outputs } from './outputs/outputs.ts';
import { originOf, outputIn, replaceOutput } from './outputs/state.ts';

/** Gathers events and appends them in batches. After a failed append, every flush fails. */
export interface Writer {
  add(event: Timed<Event>): void;
  /** The next batch takes this message out of the inbox. */
  dealWith(message: number): void;
  flush(options?: { sync?: boolean }): Promise<void>;
  /** Whether every event so far was stored as it was given, with no secret to take out. */
  isVerbatim(): boolean;
}

const LEDGER: Partial<Record<Event['type'], LedgerLine['kind']>> = {
  'run.started': 'started',
  'run.waiting': 'waiting',
  'run.interrupted': 'waiting',
  'run.ended': 'ended',
};

type Writing = { state: RunState; secrets: Secrets; outputs: Outputs; onStored(events: readonly Timed<Event>[]): void };

export function createWriter(journal: Journal, { state, secrets, outputs, onStored }: Writing): Writer {
  let events: Timed<Event>[] = [];
  let dealtWith: number[] = [];
  let appended = Promise.resolve();
  let verbatim = true;
  return {
    isVerbatim: () => verbatim,
    add: (event) => void events.push(event),
    dealWith: (message) => void dealtWith.push(message),
    flush({ sync = false } = {}) {
      if (events.length === 0 && dealtWith.length === 0 && !sync) return appended;
      const sealed = events.map((event) => seal(event, secrets));
      verbatim &&= sealed.every((event, index) => event === events[index]);
      const blobs = new Map<string, string>();
      const packed: [Event, Large][] = [];
      const bodies = sealed.map((event, index) => {
        const [given = event, output] = [events[index], outputIn(event)];
        const large = output && outputs.pack(output, outputIn(given) ?? null, originOf(state, given), blobs);
        if (!large) return encode(event, blobs);
        packed.push([given, large]);
        return encode(event, blobs, { large, isRecipe: outputs.isRecipe(large) });
      });
      const ledger = events.map(({ type }) => LEDGER[type]).findLast(Boolean);
      const batch: Batch = {
        bodies,
        blobs,
        sync: sync || (ledger !== undefined && ledger !== 'started'),
        ledger,
        summary: events.some(({ type }) => type.startsWith('run.')) ? summaryOf(state) : undefined,
        dealtWith,
      };
      [events, dealtWith] = [[], []];
      appended = appended
        .then(() => journal.append(batch))
        .then(() => {
          for (const [event, large] of packed) replaceOutput(state, event, outputs.held(large));
          onStored(sealed);
        });
      return appended;
    },
  };
}

/** A run's row in the list. */
export function summaryOf({ start, status, endedAt, wakeAt }: RunState): RunSummary {
  const { run: id, capability, project, actor, at: startedAt } = start;
  return { id, capability, project, actor, status, startedAt, endedAt, wakeAt };
}

/** The fields that give the journal its structure stay as they are, so that it can be read without the secrets. */
function seal(event: Timed<Event>, secrets: Secrets): Timed<Event> {
  const sealed = secrets.seal(event);
  if (sealed === event) return event;
  const structure = Object.entries(event).filter(([field]) =>
    ['type', 'step', 'key', 'run', 'status', 'capability', 'project'].includes(field),
  );
  return { ...sealed, ...Object.fromEntries(structure) };
}

import type { ShownEvent } from '@writ/sdk';
import { filledLabel } from '../render/label.ts';
import { logLines } from '../render/log.ts';
import { oneLine, truncate } from '../terminal/layout.ts';

/** A step that has started and not yet settled. */
export interface Active {
  /** With items by their names. */
  readonly path: string;
  readonly since: number;
  /** `retry` and `until` make a step a compound of tries, with a pause after each. */
  readonly kind: 'work' | 'compound' | 'try' | 'pause';
  label: string;
  transport?: string;
  /** The last line that it printed, or why it waits. */
  said?: string;
  waits?: boolean;
  tries?: number;
  lastTry?: string;
  /** On an agent step, how many turns are open: more than one while it delegates. */
  turns?: number;
}

type EventOf<Type> = Extract<ShownEvent, { type: Type }>;

const WIDEST_TITLE = 72;
/** Ends the path of a try or a pause. */
const TURN = /~\d+$/;

/** Follows a run's events, and holds only the steps that are under way. */
export function createActivity() {
  const active = new Map<string, Active>();
  /** Steps that began before a resume, and have gone on since. */
  const continued = new Map<string, EventOf<'step.continued'>>();
  const counts = { ended: 0, failed: 0 };
  const workers = () => active.values().filter(({ kind, waits }) => kind !== 'compound' || waits);
  const repeaterOf = (path: string) => (TURN.test(path) ? active.get(path.replace(TURN, '')) : undefined);

  const start = (
    { step: path, stepName, at: since }: { step: string; stepName?: string; at: number },
    label: string,
    compound = false,
  ) => {
    // The agent of `onConflict` works between two tries of its land, and is not one of them.
    const isMender = repeaterOf(path)?.label.startsWith('land ') && label.startsWith('agent ');
    const repeater = isMender ? undefined : repeaterOf(path);
    const kind = compound ? 'compound' : TURN.test(path) && label === 'pause' ? 'pause' : repeater ? 'try' : 'work';
    const shown = kind === 'pause' && repeater ? repeater.label : label;
    active.set(path, { path: stepName ?? path.replace(/~\d+/g, ''), since, kind, label: shown });
  };

  const settle = (step: Active, { step: path, status }: EventOf<'step.settled'>) => {
    active.delete(path);
    const repeater = step.kind === 'try' && repeaterOf(path);
    if (repeater) {
      const { label, transport } = step;
      Object.assign(repeater, { label, transport, tries: (repeater.tries ?? 0) + 1, lastTry: status });
    } else if (step.kind === 'work' || step.tries) {
      counts.ended++;
      if (status === 'failed') counts.failed++;
    }
  };

  /** Returns the step that the event is about, if there is one to show. */
  const record = (event: ShownEvent): Active | undefined => {
    if (!('step' in event) || event.step === '') return undefined;
    if (event.type === 'step.started') start(event, event.label, event.compound);
    // After a resume, a step that had started earlier first shows when it acts.
    if (event.type === 'step.continued' && !active.has(event.step)) continued.set(event.step, event);
    if (event.type === 'action.began' && !active.has(event.step)) {
      const { label = `${event.action} ${event.resource ?? ''}`.trim(), stepName } = continued.get(event.step) ?? {};
      continued.delete(event.step);
      start({ ...event, stepName }, label);
    }
    const step = active.get(event.step);
    if (!step) return undefined;
    if (event.type === 'action.began') beginAction(step, event);
    if (event.type === 'action.ended' && event.operation === 'agent run' && step.turns) step.turns--;
    if (event.type === 'step.log')
      step.said = logLines(event.text.slice(-500)).findLast((line) => line.trim()) ?? step.said;
    if (event.type === 'step.waiting') Object.assign(step, { waits: true, said: event.wait.message });
    if (event.type === 'step.continued') Object.assign(step, { waits: false, said: undefined });
    if (event.type === 'step.settled') settle(step, event);
    return step;
  };

  return {
    record,
    /** The steps that have been at work longest. */
    running: (limit: number) => workers().take(Math.max(1, limit)).toArray(),
    counts: () => ({ ...counts, running: workers().reduce((total) => total + 1, 0) }),
  };
}

export function titleOf({ label }: Active): string {
  return truncate(oneLine(label), WIDEST_TITLE);
}

/** An agent step is named after its own agent, whatever that calls on, and has no transport. */
function beginAction(step: Active, action: EventOf<'action.began'>): void {
  if (action.action === 'agent run') {
    if (!step.turns) step.label = step.label.replace(/^agent .*?: /, () => `agent ${action.resource}: `);
    Object.assign(step, { turns: (step.turns ?? 0) + 1, transport: undefined });
  } else if (step.turns === undefined) {
    Object.assign(step, { transport: action.transport, label: filledLabel(step.label, action) });
  }
}

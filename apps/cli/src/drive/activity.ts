import type { ShownEvent } from '@writ/sdk';
import { filledLabel } from '../render/label.ts';
import { logLines } from '../render/log.ts';
import { oneLine, truncate } from '../terminal/layout.ts';

/** A step that has started and not yet settled. */
export interface Active {
  readonly path: string;
  readonly since: number;
  readonly compound: boolean;
  label: string;
  transport?: string;
  /** The last line that it printed, or why it waits. */
  said?: string;
  waits?: boolean;
}

const WIDEST_TITLE = 72;

/** Follows a run's events, and holds only the steps that are under way. */
export function createActivity() {
  const active = new Map<string, Active>();
  const counts = { ended: 0, failed: 0 };
  const workers = () => active.values().filter(({ compound, waits }) => !compound || waits);

  /** Returns the step that the event is about, if there is one to show. */
  const record = (event: ShownEvent): Active | undefined => {
    if (!('step' in event) || event.step === '') return undefined;
    const { step: path, at: since } = event;
    const add = (label: string, compound = false) =>
      active.set(path, { path: path.replace(/~\d+/g, ''), since, label, compound });
    if (event.type === 'step.started') add(event.label, event.compound);
    // After a resume, a step that had started earlier first shows when it acts.
    else if (event.type === 'action.began' && !active.has(path)) add(`${event.action} ${event.resource ?? ''}`.trim());
    const step = active.get(path);
    if (!step) return undefined;
    if (event.type === 'action.began') {
      step.transport = event.transport;
      step.label =
        event.action === 'agent run'
          ? step.label.replace(/^agent .*?: /, () => `agent ${event.resource}: `)
          : filledLabel(step.label, event);
    }
    if (event.type === 'step.log')
      step.said = logLines(event.text.slice(-500)).findLast((line) => line.trim()) ?? step.said;
    if (event.type === 'step.waiting') Object.assign(step, { waits: true, said: event.wait.message });
    if (event.type === 'step.continued') Object.assign(step, { waits: false, said: undefined });
    if (event.type === 'step.settled') {
      active.delete(path);
      if (!step.compound) counts.ended++;
      if (!step.compound && event.status === 'failed') counts.failed++;
    }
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

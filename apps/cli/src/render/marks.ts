import { formatDuration, type OperationListing, type RunView, type StepView } from '@writ/sdk';
import { count } from '../terminal/layout.ts';
import { cyan, dim, green, red, type Style, yellow } from '../terminal/style.ts';

type Status = RunView['status'] | StepView['status'];

const STATUSES: Record<Status, readonly [symbol: string, style: Style]> = {
  pending: ['·', dim],
  running: ['▸', cyan],
  waiting: ['◆', yellow],
  interrupted: ['■', yellow],
  succeeded: ['✓', green],
  failed: ['✗', red],
  skipped: ['–', dim],
  cancelled: ['⊘', dim],
};

const EFFECTS = { read: dim, write: yellow, destroy: red };
const VERDICTS = { pass: green, allow: green, ask: yellow, deny: red };

export function statusMark(status: Status): string {
  const [symbol, style] = STATUSES[status];
  return style(symbol);
}

export const statusWord = (status: Status): string => STATUSES[status][1](status);
export const effectWord = (effect: OperationListing['effect']): string => EFFECTS[effect](effect);
export const verdictWord = (verdict: keyof typeof VERDICTS): string => VERDICTS[verdict](verdict);

export function resourcesOf(action: { resource?: string; resources?: readonly string[] }): string | undefined {
  return action.resources?.join(', ') ?? action.resource;
}

/** A run that succeeded past failed steps never reads as a plain success. */
export function outcomeWords({ status, failedSteps }: Pick<RunView, 'status' | 'failedSteps'>): string {
  const isNoted = status === 'succeeded' && failedSteps;
  return statusWord(status) + (isNoted ? yellow(` with ${count(failedSteps, 'failure')}`) : '');
}

export function elapsed(start?: string | null, end?: string | null): string | undefined {
  return start && end ? formatDuration(Date.parse(end) - Date.parse(start)) : undefined;
}

export function ago(time: string): string {
  const ms = Date.now() - Date.parse(time);
  return ms < 1000 ? 'just now' : `${formatDuration(ms).replace(/\.\d/, '')} ago`;
}

/** Where a server's page shows a run. */
export const pageOf = (server: string, run: string): string => `${server}/runs/${encodeURIComponent(run)}`;

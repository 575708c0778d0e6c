import type { Envelope, PlanView, RunView } from '@writ/sdk';

const has = ({ data }: Envelope<unknown>, ...keys: string[]) =>
  typeof data === 'object' && data !== null && keys.every((key) => key in data);

/** The run that a reply tells of, if it tells of one. */
export const runIn = (envelope: Envelope<unknown>) =>
  has(envelope, 'id', 'steps', 'waiting') ? (envelope.data as RunView) : undefined;

export const planIn = (envelope: Envelope<unknown>) =>
  has(envelope, 'steps', 'warnings', 'execution') ? (envelope.data as PlanView) : undefined;

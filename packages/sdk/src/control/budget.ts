import type { Budget } from '@writ/engine-api';
import { parseDuration, WritError } from '@writ/kernel';
import type { BudgetRequest } from '../api/requests.ts';

export function readBudget({ usd, tokens, duration }: BudgetRequest): Budget {
  const durationMs = duration === undefined ? undefined : parseDuration(duration);
  if (duration !== undefined && !durationMs) throw refusal(`"${duration}" is not a duration`);
  for (const [name, value] of Object.entries({ usd, tokens })) {
    if (value !== undefined && !(Number.isFinite(value) && value > 0))
      throw refusal(`the budget's ${name} must be a number above 0`);
  }
  return { ...(usd && { usd }), ...(tokens && { tokens }), ...(durationMs && { durationMs }) };
}

const refusal = (message: string) =>
  new WritError('invalid', message, { hint: 'Write usd=5, tokens=2000000 or duration=1h.' });

import { parseDuration } from '@writ/kernel';
import * as z from 'zod';

export const DURATION_HINT = 'Write a number and a unit: 500ms, 30s, 5m, 2h or 1d.';

/** Reads `30s` as milliseconds. */
export const durationSchema = z.string().transform((text, context) => {
  const ms = parseDuration(text);
  if (ms !== undefined) return ms;
  context.addIssue({ code: 'custom', message: `"${text}" is not a duration`, params: { hint: DURATION_HINT } });
  return z.NEVER;
});

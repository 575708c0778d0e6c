import * as z from 'zod';
import { SELECTORS } from '../selectors.ts';
import { fixedCommandSchema } from './command.ts';
import { durationSchema } from './duration.ts';
import type { Gate, Lanes } from './model.ts';

export const gateSchema: z.ZodType<Gate> = z
  .strictObject({
    run: fixedCommandSchema.optional().describe('The program that judges, run with no shell. Exit status 0 passes.'),
    script: z.string().min(1).optional().describe('Shell text that judges, in place of `run`.'),
    executionTarget: z.enum(SELECTORS).optional().describe('The surface to judge.'),
    requires: z.array(z.string()).default([]).describe('Paths without which the gate cannot be evaluated.'),
    protect: z.array(z.string()).default([]).describe('Patterns of paths that the work must not change.'),
    severity: z.enum(['blocking', 'warn']).default('blocking').describe('Whether a failure blocks or only warns.'),
    timeout: durationSchema.optional().describe('How long it may run, such as 10m.'),
    allowEmpty: z.boolean().default(false).describe('Judge a lane even if it has no changes.'),
  })
  .refine(({ run, script }) => (run === undefined) !== (script === undefined), 'a gate needs either "run" or "script"')
  .transform(({ run, script = '', timeout, ...rest }) => ({
    argv: run ?? ['sh', '-c', script],
    ...rest,
    ...(timeout !== undefined && { timeoutMs: timeout }),
  }));

export const lanesSchema: z.ZodType<Lanes> = z.strictObject({
  setup: z.array(fixedCommandSchema).optional().describe('Commands that prepare each new worktree, such as npm ci.'),
  copy: z.array(z.string()).optional().describe('Untracked files to copy from the checkout into each new worktree.'),
});

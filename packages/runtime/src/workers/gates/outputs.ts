import { listOf, objectOf, TEXT, TEXT_OR_NULL } from '../outputs.ts';
import type { Verdict } from './verdict.ts';

export const GATE_OUTPUT = objectOf<Verdict>({
  gate: TEXT,
  verdict: { enum: ['pass', 'fail', 'cannot_evaluate'] },
  reason: TEXT_OR_NULL,
  message: TEXT,
  severity: { enum: ['blocking', 'warn'] },
  surface: TEXT,
  lane: TEXT_OR_NULL,
  commit: TEXT_OR_NULL,
  tree: TEXT_OR_NULL,
  log: TEXT,
});

export const LAND_OUTPUT = objectOf({ commit: TEXT_OR_NULL, branch: TEXT_OR_NULL, verdicts: listOf(GATE_OUTPUT) });

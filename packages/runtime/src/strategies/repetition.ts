import { defineStrategy } from '@writ/engine-api';
import * as z from 'zod';

/* What `for`, `retry` and `until` compile to. A file cannot name these. */

export const forEach = defineStrategy({
  name: 'for',
  summary: 'One child per item, a few at a time',
  options: z.strictObject({ concurrency: z.int().min(1) }),
  next(view) {
    const start = [];
    // `continueOnError` lets the other items go on, and never one that builds on the failure.
    const isDone = (index: number) => ['succeeded', 'skipped'].includes(view.latest(index)?.status ?? '');
    const room = view.options.concurrency - view.active.size;
    for (let index = view.firstUnstarted; index < view.size && start.length < room; index++) {
      if (!view.latest(index) && (view.after?.[index] ?? []).every(isDone)) start.push({ index });
    }
    return { start };
  },
});

/** Under `retry` and `until`, the step is the first child and the pause between its turns is the second. */
const [STEP, PAUSE] = [0, 1];

/** Somebody has said no, and asking again would not change that. */
const FINAL = new Set(['denied', 'rejected', 'forbidden', 'unauthorized', 'unprocessable', 'invalid']);

export const retry = defineStrategy({
  name: 'retry',
  summary: 'The step again after a failure',
  options: z.strictObject({ attempts: z.int().min(1) }),
  steers: () => true,
  next(view) {
    const last = view.turns.at(-1);
    if (view.active.size > 0) return {};
    if (last?.index !== STEP) return { start: [{ index: STEP, again: true }] };
    const isOver = !last.error || FINAL.has(last.error.code) || last.turn >= view.options.attempts;
    if (isOver) return { finish: { output: last.output, error: last.error } };
    return { start: [{ index: view.size > PAUSE ? PAUSE : STEP, again: true }] };
  },
});

/** A poll outlasts failures that may pass, such as a 502, until this many come in a row. */
const MOST_FAILED_POLLS = 10;

export const until = defineStrategy({
  name: 'until',
  summary: 'A read again, until its output meets a condition',
  options: z.strictObject({ until: z.string() }),
  steers: () => true,
  next(view) {
    const last = view.turns.at(-1);
    if (view.active.size > 0) return {};
    if (last?.index !== STEP) return { start: [{ index: STEP, again: true }] };
    const lastAnswered = view.turns.findLast(({ index, error }) => index === STEP && !error)?.turn ?? 0;
    const isOver = last.error
      ? !last.error.retryable || last.turn - lastAnswered >= MOST_FAILED_POLLS
      : view.holds(view.options.until, { output: last.output });
    return isOver ? { finish: { output: last.output, error: last.error } } : { start: [{ index: PAUSE }] };
  },
});

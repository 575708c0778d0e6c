import { formatDuration, type ShownEvent } from '@writ/sdk';
import { logLines } from '../render/log.ts';
import { statusMark } from '../render/marks.ts';
import { aside, count } from '../terminal/layout.ts';
import type { Screen } from '../terminal/screen.ts';
import { cyan, dim, yellow } from '../terminal/style.ts';
import { type Active, createActivity, titleOf } from './activity.ts';
import { itemAround, itemNamed, stateOf } from './items.ts';

/** Which lines stay on the screen. `none` leaves only a terminal's passing view of what is running. */
export type Detail = 'none' | 'steps' | 'everything';

/** Past these, steps are only counted, so that a run of any size prints a few screens. */
const MOST_LINES = { steps: 200, failures: 50 };
const MOST_ACTIVE = 8;
const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;
/** Off a terminal, how long a run may be silent before it says what it is doing. */
const SILENCE_MS = 10_000;
const UNBEGUN = 'Nothing has happened yet. In a cluster, a run waits until a `writ worker` has a free slot.';

/** Prints a line for each step that ends. On a terminal, the running steps stay in view below those lines. */
export function showProgress(screen: Screen, detail: Detail, signal: AbortSignal) {
  const activity = createActivity();
  const left = { ...MOST_LINES };
  const began = Date.now();
  // On a terminal, an item of several steps has one row: its current step, and then how it ended.
  const byItem = screen.isTerminal && detail === 'steps';
  let hidden = 0;
  let lastLine = began;
  const print = (text: string) => {
    lastLine = Date.now();
    if (detail !== 'none') screen.print(text);
  };
  const printWithin = (budget: keyof typeof left, text: () => string) => {
    if (detail === 'everything' || left[budget]-- > 0) print(text());
    else hidden++;
  };

  const unbegun = setTimeout(() => screen.print(dim(UNBEGUN)), SILENCE_MS).unref();

  const onEvent = (event: ShownEvent) => {
    if (event.type !== 'run.started') clearTimeout(unbegun);
    const step = activity.record(event);
    if (!step) return;
    if (event.type === 'step.log' && detail === 'everything') {
      for (const line of logLines(event.text)) print(`${dim(`${step.path} │`)} ${line}`);
    } else if (event.type === 'step.waiting' && ['lock', 'timer'].includes(event.wait.reason)) {
      if (!screen.isTerminal && step.kind !== 'pause')
        printWithin('steps', () => row(statusMark('waiting'), step, event.wait.message));
    } else if (event.type === 'step.settled' && byItem && step.kind === 'compound' && itemNamed(step.path)) {
      const facts = aside(formatDuration(event.at - step.since), event.error?.code);
      const state = stateOf(event.output) ?? event.status;
      printWithin(
        event.status === 'failed' ? 'failures' : 'steps',
        () => `${statusMark(event.status)} ${itemNamed(step.path)}  ${state}  ${facts}`,
      );
    } else if (event.type === 'step.settled' && byItem && itemAround(step.path)) {
      return;
    } else if (event.type === 'step.settled' && isNews(step, event.status)) {
      const { status, error, at } = event;
      const time = status === 'skipped' ? status : formatDuration(at - step.since);
      const tries = (step.tries ?? 0) > 1 && `${step.tries} tries`;
      printWithin(status === 'failed' ? 'failures' : 'steps', () =>
        row(statusMark(status), step, time, tries, error?.code),
      );
    }
  };

  const tally = () => {
    const { running, ended, failed } = activity.counts();
    const time = formatDuration(Math.round((Date.now() - began) / 100) * 100);
    return aside(
      `${count(ended, 'step')} done`,
      failed > 0 && `${failed} failed`,
      running > 1 && `${running} running`,
      time,
    );
  };
  const animate = () => {
    const now = Date.now();
    const spinner = cyan(FRAMES.charAt(Math.floor(now / FRAME_MS) % FRAMES.length));
    const rows = activity
      .running(Math.min(MOST_ACTIVE, Math.floor(screen.rows / 2) - 2))
      .flatMap((step) => [
        row(
          [step.waits ? statusMark('waiting') : spinner, byItem && itemNamed(itemAround(step.path) ?? '')]
            .filter(Boolean)
            .join(' '),
          step,
          now - step.since >= 1000 && formatDuration(now - step.since),
        ),
        ...(step.said ? [dim(`  │ ${step.said}`)] : []),
      ]);
    const footer = signal.aborted
      ? [yellow('Stopping. Ctrl-C again exits at once.')]
      : detail === 'none'
        ? []
        : [tally()];
    screen.pin([...rows, ...footer]);
  };
  const breakSilence = () => {
    const [step] = activity.running(1);
    if (step && (!step.waits || step.kind === 'pause') && Date.now() - lastLine >= SILENCE_MS)
      print(`${row(statusMark('running'), step)}  ${tally()}`);
  };
  const timer = screen.isTerminal ? setInterval(animate, FRAME_MS) : setInterval(breakSilence, 1000);
  timer.unref();

  const stop = () => {
    clearInterval(timer);
    clearTimeout(unbegun);
    screen.pin([]);
    if (hidden > 0) print(dim(`… and ${count(hidden, 'more step')}`));
  };
  return { onEvent, stop };
}

/** A step that is tried again and again gets a line for each try that fails, and one for its end. */
function isNews({ kind, lastTry }: Active, status: string): boolean {
  switch (kind) {
    case 'work':
      return true;
    case 'try':
      return status === 'failed';
    case 'pause':
      return false;
    case 'compound':
      return lastTry ? lastTry !== 'failed' || status !== 'failed' : status === 'skipped';
  }
}

function row(mark: string, step: Active, ...facts: (string | false | undefined)[]): string {
  return `${mark} ${titleOf(step)}  ${aside(`step ${step.path}`, step.transport, ...facts)}`;
}

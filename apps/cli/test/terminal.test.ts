import { Writable } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { showProgress } from '../src/drive/progress.ts';
import { table, truncate, width } from '../src/terminal/layout.ts';
import { openScreen } from '../src/terminal/screen.ts';
import { red } from '../src/terminal/style.ts';

function fakeScreen(isTTY, env = {}) {
  const written = [];
  const stream = new Writable({
    write(chunk, _, done) {
      written.push(String(chunk));
      done();
    },
  });
  return { screen: openScreen(Object.assign(stream, { isTTY, columns: 40, rows: 24 }), env), written };
}

const UNTRUSTED = 'a\x1b[8mb\x1b]0;title\x07c\rd\x9be\u202Ef';

test('control characters in text are shown as symbols, while its own styles stay', () => {
  const { screen, written } = fakeScreen(true);
  screen.print(red(UNTRUSTED));
  expect(written).toEqual(['\x1b[31ma␛[8mb␛]0;title␇c␍d\\u009be\\u202ef\x1b[39m\n']);
});

test('JSON holds no control character and keeps its value', () => {
  const { screen, written } = fakeScreen(true);
  screen.printJson(UNTRUSTED);
  expect(written[0]).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(written[0])).toBe(UNTRUSTED);
});

test.each([
  [true, { NO_COLOR: '1' }, 'x\n'],
  [true, { TERM: 'dumb' }, 'x\n'],
  [false, {}, 'x\n'],
  [false, { FORCE_COLOR: '1' }, '\x1b[31mx\x1b[39m\n'],
])('colour follows the terminal (%s) and %o', (isTTY, env, expected) => {
  const { screen, written } = fakeScreen(isTTY, env);
  screen.print(red('x'));
  expect(written).toEqual([expected]);
});

test('columns line up and lines are cut by what a terminal shows', () => {
  expect(
    table([
      ['日本', '', 'a'],
      ['x\ny', '', 'b'],
    ]),
  ).toBe('日本  a\nx y   b');
  expect(width(truncate(red('日本語のテキスト'), 7))).toBe(7);
  expect(['👩‍💻', '🇫🇷', '⚠️', 'e\u0301'].map(width)).toEqual([2, 2, 2, 1]);
  expect(truncate('a👩‍💻👩‍💻b', 4)).toBe('a👩‍💻…');
});

test.each([true, false])('progress of 100,000 steps stays within a few screens (terminal: %s)', (isTTY) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { screen, written } = fakeScreen(isTTY, { NO_COLOR: '1' });
  const { onEvent, stop } = showProgress(screen, 'steps', new AbortController().signal);
  const steps = Array.from({ length: 100_000 }, (_, index) => `each/[${index}]`);

  for (const step of steps) onEvent({ type: 'step.started', step, label: 'a long label '.repeat(5), at: 0 });
  vi.advanceTimersByTime(100);
  const frame = written.join('').split('\n');
  for (const step of steps)
    onEvent({ type: 'step.settled', step, status: step === 'each/[99999]' ? 'failed' : 'succeeded', at: 1 });
  stop();

  expect(frame).toHaveLength(isTTY ? 10 : 1);
  expect(Math.max(...frame.map(width))).toBeLessThan(40);
  expect(written.length).toBeLessThan(210);
  expect(written.join('')).toMatch(/✗ .*each\/\[99999\].*and 99,799 more steps/s);
});

test("an agent step's line names its own agent, and not what that calls on", () => {
  const { screen, written } = fakeScreen(false);
  const { onEvent, stop } = showProgress(screen, 'steps', new AbortController().signal);
  const began = (action, resource) => ({ type: 'action.began', action, resource, transport: 'command' });
  const ended = { type: 'action.ended', operation: 'agent run' };
  const events = [
    { type: 'step.started', label: 'agent auto: go' },
    ...[began('agent run', 'claude'), began('git status'), began('agent run', 'codex'), ended, ended],
    { type: 'step.settled', status: 'succeeded' },
  ];
  for (const event of events) onEvent({ ...event, step: '1', at: 0 });
  stop();
  expect(written.join('')).toMatch(/^✓ agent claude: go {2}step 1 · 0m?s\n$/);
});

test.each([
  ['run.started', 1],
  ['run.resumed', 0],
])('after %s and a silence, the hint about workers is printed %i times', (type, times) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { screen, written } = fakeScreen(false);
  const { onEvent, stop } = showProgress(screen, 'steps', new AbortController().signal);
  onEvent({ type });
  vi.advanceTimersByTime(60_000);
  stop();
  expect(written.filter((line) => line.includes('writ worker'))).toHaveLength(times);
});

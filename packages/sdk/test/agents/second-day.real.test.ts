import { describe, test } from 'vitest';
import { sandboxed } from './sandboxed.ts';
import { alsoDo, askAndHear, mendConflict } from './second-day.ts';

describe.each(['claude', 'codex'])('the real %s', (agent) => {
  test('takes one more task after its run has ended', () => alsoDo(sandboxed, agent));
  test('mends a merge conflict', () => mendConflict(sandboxed, agent));
  test('asks a person, and goes on with the answer', () => askAndHear(sandboxed, agent));
});

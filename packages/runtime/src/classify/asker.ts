import type { Override } from '@writ/charter';
import type { Clock } from '@writ/kernel';
import type { Classifier } from '../model/action.ts';
import { addOverride } from '../model/state/answers.ts';
import type { RunState } from '../model/state/state.ts';

/** A run's actions are its starter's. An override is not for what an agent chooses to do within a person's run. */
export function askerOf(state: RunState, clock: Clock, override?: Override): NonNullable<Classifier['asker']> {
  const { by, groups, actor: own } = state.start;
  return (actor) => ({
    by,
    groups,
    now: clock.now(),
    overrides: actor === own ? addOverride(state.overrides, override) : [],
  });
}

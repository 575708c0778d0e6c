import type { Wait } from '../model/events.ts';
import { answersTo, counts, tally } from '../model/state/answers.ts';
import { stepName } from '../model/state/names.ts';
import { shownPath } from '../model/state/paths.ts';
import type { RunState } from '../model/state/state.ts';
import type { WaitView } from '../model/views.ts';

export function waitsOf(state: RunState): WaitView[] {
  return [...state.working].flatMap((node) => {
    const { path, wait } = node;
    if (!wait) return [];
    const { until, approvers, ...rest } = wait;
    const name = stepName(node);
    return {
      step: shownPath(path),
      ...(name && { stepName: name }),
      ...rest,
      ...(until !== undefined && { until: new Date(until).toISOString() }),
      ...(approvers && { approvers: progressOf(state, wait) }),
    };
  });
}

function progressOf(state: RunState, { digest, approvers = [] }: Wait): WaitView['approvers'] {
  const given = answersTo(state, digest).filter(({ kind }) => kind === 'approve');
  return tally(state, approvers, given).map((each) => {
    const isAwaited = (name: string) => !each.approvedBy.includes(name) && counts(state, each, { by: name });
    return { ...each, awaited: each.missing > 0 ? each.members?.filter(isAwaited) : [] };
  });
}

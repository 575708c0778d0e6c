import { lackingOutput } from '../model/state/history.ts';
import { shownPath } from '../model/state/paths.ts';
import type { PastAnswer, RunState } from '../model/state/state.ts';
import type { AnswerView } from '../model/views.ts';

/** What people have said to a run's steps, oldest first. Only for Writ's own packages. */
export function answersOf(state: RunState): AnswerView[] {
  const lacking = new Set(lackingOutput(state));
  const latest = new Map(state.history.map((answer) => [answer.key ?? answer.path, answer]));
  return state.history.map((answer) => {
    const { path, key, stepName, reason, digest, message, kind, by, at, note, plan } = answer;
    const last = latest.get(key ?? path);
    const stands = kind === 'approve' && last?.digest === digest && last.kind === kind;
    return {
      step: shownPath(path),
      ...(stepName && { stepName }),
      reason,
      digest,
      ...(message && { message }),
      kind,
      by,
      answeredAt: new Date(at).toISOString(),
      ...(note && { note }),
      ...(plan !== undefined && { withPlan: true }),
      ...(stands && hasGoneAhead(state, answer) && { wentAhead: true }),
      ...(lacking.has(answer) && { lacksOutput: true }),
    };
  });
}

function hasGoneAhead({ nodes, written, unsettled }: RunState, { path, key, at }: PastAnswer): boolean {
  const node = nodes.get(path);
  if (key !== undefined && (written.has(key) || unsettled.has(key))) return true;
  const hasBegun = key !== undefined && node?.action?.type === 'action.began' && node.action.key === key;
  return hasBegun || (node?.status === 'succeeded' && node.startedAt <= at);
}

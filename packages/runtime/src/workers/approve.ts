import { approversOf, combineGroups } from '@writ/charter/internal';
import type { JsonObject } from '@writ/kernel';
import { digest, formatDuration, type Json, WritError } from '@writ/kernel';
import { approvalOf } from '../lifecycle/approval.ts';
import type { WorkOf } from '../model/context.ts';
import { renderFor, type Step, Waiting } from '../model/context.ts';
import { isAnswered } from '../model/state/answers.ts';
import { showingLanded } from './gates/landed.ts';
import type { Kind } from './kind.ts';
import { objectOf, TEXT, TEXT_OR_NULL } from './outputs.ts';

export const approveKind: Kind<WorkOf<'approve'>> = {
  compile: {
    approve: async (_, { text, approvers, approvals, selfApprove }) => ({
      label: `approve ${text}`,
      work: {
        type: 'approve',
        text,
        ...(approvers && { approvers }),
        ...(approvals && { approvals }),
        ...(selfApprove !== undefined && { selfApprove }),
      },
    }),
  },
  work: showingLanded(approve),
  output: () => () => objectOf({ by: TEXT, note: TEXT_OR_NULL }),
  async simulate(work, step, { ask }) {
    const output = await ask(step, { operation: 'approve', params: { text: renderFor(step, work.text) } });
    if (output === undefined) return approve(work, step);
    return { by: step.run.state.start.by ?? null, note: null, ...(output as JsonObject) };
  },
};

function approve(work: WorkOf<'approve'>, step: Step): Json {
  const { run, node } = step;
  const value = renderFor(step, work.text);
  const message = typeof value === 'string' ? value : JSON.stringify(value);
  const bound = digest({ key: node.key, message: run.credentials.secrets.seal(message) });
  const { timeoutMs } = node.item;
  const until = timeoutMs === undefined ? undefined : node.startedAt + timeoutMs;
  const answer = run.state.answers.get(bound);
  const approvers = approversFor(step, work);
  const answeredAt = isAnswered(run.state, { digest: bound, approvers }) ? answer?.at : undefined;
  if (until !== undefined && (answeredAt ?? run.parts.clock.now()) >= until) {
    throw new WritError('timeout', `nobody answered within ${formatDuration(until - node.startedAt)}`);
  }
  const by = approvalOf(run, { what: `"${message}"`, digest: bound, approvers });
  if (by === undefined) throw new Waiting({ reason: 'approval', message, digest: bound, until, approvers });
  return { by, note: answer?.note ?? null };
}

/** A person must be in a group both as it was when the run began, and as it is today. */
function approversFor({ run }: Step, work: WorkOf<'approve'>) {
  const approvers = approversOf(work, combineGroups(run.classifier.policies.map(({ groups }) => groups)));
  return approvers && [approvers];
}

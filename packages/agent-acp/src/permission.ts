import type { RequestPermissionRequest, RequestPermissionResponse, ToolKind } from '@agentclientprotocol/sdk/unstable';
import type { AgentTurn } from '@writ/engine-api';

const EDITS: readonly ToolKind[] = ['edit', 'delete', 'move', 'switch_mode'];

/** Nobody is there to ask, so the step's `access` answers, for this once. */
export function answerPermission(
  { access, sandboxed }: AgentTurn,
  { toolCall, options }: RequestPermissionRequest,
): RequestPermissionResponse {
  const kind = toolCall.kind ?? 'other';
  const mayWrite = EDITS.includes(kind) || (kind === 'execute' && !sandboxed);
  const wanted = access === 'read' && mayWrite ? 'reject_once' : 'allow_once';
  const option = options.find((each) => each.kind === wanted);
  return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
}

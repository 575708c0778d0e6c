import type {
  PermissionOptionKind,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  ToolKind,
} from '@agentclientprotocol/sdk/unstable';
import type { AgentTurn } from '@writ/engine-api';

const EDITS: readonly ToolKind[] = ['edit', 'delete', 'move', 'switch_mode'];
const REFUSALS: readonly PermissionOptionKind[] = ['reject_once', 'reject_always'];

/** Nobody is there to ask, so the step's `access` answers. It never allows for good, which an agent would store. */
export function permissionsFor({ access, sandboxed }: AgentTurn) {
  // A request need only name its call, whose kind an earlier update gave.
  const kinds = new Map<string, ToolKind>();
  return {
    read(update: SessionUpdate): void {
      const isCall = update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update';
      if (isCall && update.kind) kinds.set(update.toolCallId, update.kind);
    },
    answer({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
      const kind = toolCall.kind ?? kinds.get(toolCall.toolCallId) ?? 'other';
      const mayWrite = EDITS.includes(kind) || (kind === 'execute' && !sandboxed);
      const wanted = access === 'read' && mayWrite ? REFUSALS : ['allow_once', ...REFUSALS];
      const [option] = wanted.flatMap((each) => options.filter((offered) => offered.kind === each));
      return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
    },
  };
}

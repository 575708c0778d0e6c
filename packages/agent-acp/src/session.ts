import { type ClientContext, type NewSessionResponse, PROTOCOL_VERSION } from '@agentclientprotocol/sdk/unstable';
import type { AgentTurn } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** The protocol names no modes. These are the usual ones in which an agent asks before it goes beyond the access. */
const MODES = { read: ['read-only', 'default'], edit: ['acceptEdits', 'workspace-write', 'default'] };
/** In any other mode Codex's bridge starts a sandbox of its own for each command, which fails inside Writ's. */
const UNCONFINED = 'agent-full-access';
/** Claude's bridge is told the same through an extension, which other agents ignore. */
const UNCONFINED_CLAUDE = { claudeCode: { options: { sandbox: { enabled: false } } } };

/** Greets the agent, and opens or continues a conversation with the turn's tools and model. */
export async function openSession(
  agent: ClientContext,
  turn: Pick<AgentTurn, 'cwd' | 'access' | 'sandboxed' | 'tools' | 'session' | 'model'>,
) {
  const { cwd, access, sandboxed, tools, session, model } = turn;
  // Writ offers no files and no terminal, so the agent uses its own, inside the sandbox.
  const { protocolVersion, agentCapabilities: can } = await agent.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  if (protocolVersion !== PROTOCOL_VERSION) {
    throw lacks(`speak version ${PROTOCOL_VERSION} of ACP, only ${protocolVersion}`, 'Update the agent, or Writ.');
  }
  if (tools && !can?.mcpCapabilities?.http)
    throw lacks('take tools over HTTP', 'Remove "tools" and "delegate" from the step.');
  const headers = [{ name: 'Authorization', value: `Bearer ${tools?.token}` }];
  const request = {
    cwd,
    mcpServers: tools ? [{ type: 'http' as const, name: tools.name, url: tools.url, headers }] : [],
    ...(sandboxed && { _meta: UNCONFINED_CLAUDE }),
  };
  const method = can?.sessionCapabilities?.resume ? 'session/resume' : can?.loadSession && 'session/load';
  if (session && !method) throw lacks('continue a conversation', 'Remove "session" from the step.');
  const opened: Partial<NewSessionResponse> | null =
    session && method
      ? await agent.request<NewSessionResponse | null>(method, { ...request, sessionId: session.id })
      : await agent.request('session/new', request);
  const sessionId = String(session?.id ?? opened?.sessionId);

  await chooseMode(agent, sessionId, [...(sandboxed ? [UNCONFINED] : []), ...MODES[access]], opened ?? {});
  const choice = opened?.configOptions?.find(({ category }) => category === 'model');
  if (model) {
    if (!choice)
      throw lacks(
        'be given a model',
        'Remove "model" and "tier" from the step, and name the model in the agent\'s command.',
      );
    await agent.request('session/set_config_option', { sessionId, configId: choice.id, value: model });
  }
  return { sessionId, resumable: Boolean(method), model: model ?? (choice && String(choice.currentValue)) };
}

/** An agent offers its modes as such, or as a configuration option, which is to replace them. */
async function chooseMode(
  agent: ClientContext,
  sessionId: string,
  wanted: readonly string[],
  { modes, configOptions }: Partial<NewSessionResponse>,
): Promise<void> {
  const modeId = wanted.find((each) => modes?.availableModes.some(({ id }) => id === each));
  if (modeId) {
    await agent.request('session/set_mode', { sessionId, modeId });
    return;
  }
  const choice = configOptions?.find(({ category }) => category === 'mode');
  if (choice?.type !== 'select') return;
  const offered = choice.options.flatMap((each) => ('options' in each ? each.options : [each]));
  const value = wanted.find((each) => offered.some((option) => option.value === each));
  if (value) await agent.request('session/set_config_option', { sessionId, configId: choice.id, value });
}

const lacks = (what: string, hint: string) => new WritError('agent_failed', `it cannot ${what}`, { hint });

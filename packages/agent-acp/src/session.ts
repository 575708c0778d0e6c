import {
  type ClientContext,
  type ResumeSessionResponse as Opened,
  PROTOCOL_VERSION,
} from '@agentclientprotocol/sdk/unstable';
import type { AgentTurn } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

/** Greets the agent, and opens or continues a conversation with the turn's tools and model. */
export async function openSession(agent: ClientContext, { cwd, tools, session, model }: AgentTurn) {
  // Writ offers no files and no terminal, so the agent uses its own, inside the sandbox.
  const { agentCapabilities: can } = await agent.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  if (tools && !can?.mcpCapabilities?.http)
    throw lacks('take tools over HTTP', 'Remove "tools" and "delegate" from the step.');
  const headers = [{ name: 'Authorization', value: `Bearer ${tools?.token}` }];
  const request = {
    cwd,
    mcpServers: tools ? [{ type: 'http' as const, name: tools.name, url: tools.url, headers }] : [],
  };
  const method = can?.sessionCapabilities?.resume ? 'session/resume' : can?.loadSession && 'session/load';
  let sessionId = String(session?.id);
  let options: Opened['configOptions'];
  if (!session) ({ sessionId, configOptions: options } = await agent.request('session/new', request));
  else if (method) options = (await agent.request<Opened | null>(method, { ...request, sessionId }))?.configOptions;
  else throw lacks('continue a conversation', 'Remove "session" from the step.');

  const choice = options?.find(({ category }) => category === 'model');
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

const lacks = (what: string, hint: string) => new WritError('agent_failed', `it cannot ${what}`, { hint });

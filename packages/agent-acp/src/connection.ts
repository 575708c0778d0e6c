import { client, ndJsonStream, type PromptResponse, RequestError } from '@agentclientprotocol/sdk/unstable';
import { type AgentProgram, type AgentReply, type AgentTurn, agentFailure, agentLost } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { permissionsFor } from './permission.ts';
import { openSession } from './session.ts';
import { readTranscript } from './transcript.ts';

const AUTH_REQUIRED = -32_000;

/** Starts the agent, has one turn with it, and stops it. */
export function converse(turn: AgentTurn): Promise<AgentReply> {
  const transcript = readTranscript(turn);
  const permissions = permissionsFor(turn);
  return withAgent(turn, (stream) =>
    client({ name: 'writ' })
      .onNotification('session/update', ({ params }) => {
        permissions.read(params.update);
        transcript.read(params.update);
      })
      .onRequest('session/request_permission', ({ params }) => permissions.answer(params))
      .connectWith(stream, async (agent) => {
        const { sessionId, resumable, model } = await openSession(agent, turn);
        transcript.begin();
        const prompt = [{ type: 'text' as const, text: turn.prompt }];
        const answered: Promise<PromptResponse> = agent.request('session/prompt', { sessionId, prompt });
        const response = await Promise.race([answered, transcript.cutOff]);
        return { ...transcript.reply(response, resumable ? sessionId : undefined), model };
      }),
  );
}

/** The protocol has no question for this, but an agent that needs a login refuses to open a conversation. */
export async function checkLogin(program: AgentProgram): Promise<string> {
  await withAgent(program, (stream) =>
    client({ name: 'writ' }).connectWith(stream, (agent) =>
      openSession(agent, { cwd: program.cwd, access: 'read', sandboxed: false }),
    ),
  );
  return 'opens a conversation without asking for a login';
}

async function withAgent<T>(
  how: AgentProgram,
  talk: (stream: ReturnType<typeof ndJsonStream>) => Promise<T>,
): Promise<T> {
  const program = await start(how);
  try {
    return await talk(program.stream);
  } catch (error) {
    how.signal.throwIfAborted();
    if (error instanceof WritError) throw error;
    if (!(error instanceof RequestError)) throw await program.lost(error);
    const said = error.data ? `${error.message} ${JSON.stringify(error.data)}` : error.message;
    throw agentFailure(said, error.code === AUTH_REQUIRED ? 'agent_logged_out' : 'agent_failed');
  } finally {
    await program.stop();
  }
}

async function start({ command, cwd, env, signal, spawn }: AgentProgram) {
  const done = new AbortController();
  const output = new TransformStream<Uint8Array, Uint8Array>();
  const writer = output.writable.getWriter();
  let stray = '';
  const child = await spawn({
    argv: command,
    cwd,
    // Claude's bridge otherwise retries a refused key for three minutes, and says nothing meanwhile.
    env: { CLAUDE_CODE_MAX_RETRIES: '3', ...env },
    interactive: true,
    signal: AbortSignal.any([signal, done.signal]),
    onOutput(stream, text) {
      if (stream === 'stdout') writer.write(Buffer.from(text)).catch(ignore);
      if (stream === 'stderr' || !text.includes('"jsonrpc"')) stray = (stray + text).slice(-2000);
    },
  });
  const exit = child.result.catch(() => undefined);
  void exit.then(() => writer.close()).catch(ignore);
  const input = new WritableStream<Uint8Array>({ write: (bytes) => child.write(Buffer.from(bytes).toString()) });
  // The protocol has no goodbye: an agent serves until it is stopped.
  const stop = () => {
    child.closeInput();
    done.abort();
    return exit;
  };
  return {
    stream: ndJsonStream(input, output.readable),
    stop,
    async lost(cause: unknown) {
      const ended = await stop();
      return ended
        ? agentLost({ exitCode: ended.exitCode, stray: stray.trim() })
        : agentFailure(`${cause} ${stray}`, 'agent_lost');
    },
  };
}

/** The connection has closed, so nobody reads the rest. */
const ignore = () => undefined;

// Slack's emulator, behind a loopback server that can lose a reply.
import { createEmulator } from 'emulate';
import { onTestFinished } from 'vitest';
import { loopback, type Reply } from './server.ts';

const TOKEN = 'xoxb-dummy-token';

/** What befalls the next message. `after` is awaited before the reply. Without `reply`, the connection is cut. */
type Fault = { readonly arrives: boolean; readonly reply?: Reply; readonly after?: () => unknown };

/** A workspace with the channel `deploys`, until the test ends. */
export async function startSlack() {
  const seed = { tokens: { [TOKEN]: { login: 'U000000001' } }, slack: { channels: [{ name: 'deploys' }] } };
  const emulator = await createEmulator({ service: 'slack', port: 0, seed });
  onTestFinished(() => emulator.close());

  // Slack takes a read as GET or POST, and the emulator only as POST.
  async function send(path: string, fields: unknown, authorization = `Bearer ${TOKEN}`) {
    const headers = { authorization, 'content-type': 'application/json' };
    const address = emulator.url.replace('localhost', '127.0.0.1') + path;
    return (await fetch(address, { method: 'POST', headers, body: JSON.stringify(fields) })).json();
  }

  const faults: Fault[] = [];
  const { url, requests } = await loopback(async ({ method, path, query, body, headers }, response) => {
    const forward = () => send(path, method === 'GET' ? query : body, headers.authorization ?? '');
    const fault = method === 'POST' ? faults.shift() : undefined;
    if (!fault) return { body: await forward() };
    if (fault.arrives) await forward();
    await fault.after?.();
    if (!fault.reply) response.destroy();
    return fault.reply;
  });

  return {
    env: { SLACK_API_URL: url, SLACK_BOT_TOKEN: TOKEN },
    requests,
    faults,
    /** Those of `deploys`, oldest first. */
    async messages(): Promise<{ text: string }[]> {
      const { channels } = (await send('/api/conversations.list', {})) as { channels: { id: string; name: string }[] };
      const channel = channels.find(({ name }) => name === 'deploys')?.id;
      const history = (await send('/api/conversations.history', { channel })) as { messages: { text: string }[] };
      return history.messages.toReversed();
    },
  };
}

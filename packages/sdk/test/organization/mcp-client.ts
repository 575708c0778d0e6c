import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { Client } from '@modelcontextprotocol/client';
import { onTestFinished } from 'vitest';
import { serveMcp } from '../../src/index.ts';

/** The official client on a pair of streams. Its user gives `answer` to each question, which is kept in `asked`. */
export async function askingClient(
  writ,
  answer: object = { action: 'accept', content: { agreed: true } },
  options = {},
) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = await serveMcp(writ, { input, output });
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: { elicitation: { form: {} } }, ...options },
  );
  const asked: string[] = [];
  client.setRequestHandler('elicitation/create', ({ params }) => {
    asked.push(params.message);
    return answer;
  });
  await client.connect(lines(output, input));
  onTestFinished(async () => {
    await client.close();
    await served.close();
  });
  const call = async (name: string, given: object) =>
    (await client.callTool({ name, arguments: given }, { timeout: 120_000 })).structuredContent;
  return { asked, call };
}

/** One JSON message a line. */
function lines(from: PassThrough, to: PassThrough) {
  const transport = {
    start: async () => void createInterface(from).on('line', (line) => transport.onmessage(JSON.parse(line))),
    send: async (message) => void to.write(`${JSON.stringify(message)}\n`),
    close: async () => transport.onclose?.(),
  };
  return transport;
}

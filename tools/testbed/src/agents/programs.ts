import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { scratch } from '../scratch.ts';
import type { Launch, Stage } from './play.ts';
import { PROTOCOLS } from './protocols.ts';
import type { Scene, Script } from './script.ts';

/** One turn that a scripted program was given. `results` grows as it goes. */
export type ScriptedTurn = Scene & Launch;

/**
 * Stand-ins for `claude`, `codex` and an ACP agent called `acp-agent`, in the folder `bin`. Each is a real process
 * that only relays its streams to this one, so a script is an ordinary closure. They cannot run in the sandbox.
 * A turn uses 100 input and 20 output tokens, and Claude's costs `usd`.
 */
export async function scriptedAgents(script: Script, { usd = 0.01, only = Object.keys(PROTOCOLS) } = {}) {
  const turns: ScriptedTurn[] = [];
  const sockets = new Set<Socket>();
  const conversations = new Map<string, readonly string[]>();
  const server = createServer({ allowHalfOpen: true }, async (socket) => {
    sockets.add(socket.on('error', () => undefined));
    const lines = createInterface({ input: socket })
      .on('error', () => undefined)
      [Symbol.asyncIterator]();
    const { value } = await lines.next().catch(() => ({ value: undefined }));
    if (!value) return;
    const { program, ...launch } = JSON.parse(value) as Launch & { program: keyof typeof PROTOCOLS };
    const send = (message: object) => socket.writable && socket.write(`${JSON.stringify(message)}\n`);
    const stage: Stage = {
      launch,
      script,
      turns,
      conversations,
      usd,
      input: lines,
      print: (line) => send({ print: typeof line === 'string' ? line : JSON.stringify(line) }),
    };
    const exit = await PROTOCOLS[program](stage).catch((error) => {
      stage.print(`the script threw: ${error}`);
      return 70;
    });
    if (exit !== undefined) send({ exit });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address() as AddressInfo;
  const bin = scratch(Object.fromEntries(only.map((program) => [program, relay(program, port)])));
  return { bin, turns };
}

const relay = (program: string, port: number) => `#!${process.execPath}
const socket = require('node:net').connect({ port: ${port}, host: '127.0.0.1', allowHalfOpen: true });
const launch = { program: '${program}', args: process.argv.slice(2), cwd: process.cwd(), env: process.env, pid: process.pid };
socket.write(JSON.stringify(launch) + '\\n');
process.stdin.pipe(socket);
require('node:readline').createInterface({ input: socket }).on('close', () => process.exit(71)).on('line', (line) => {
  const { print, exit } = JSON.parse(line);
  if (exit === undefined) console.log(print);
  else process.stdout.write('', () => process.exit(exit));
});
`;

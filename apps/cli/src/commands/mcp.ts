import { once } from 'node:events';
import { serveMcp } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';

export default defineCommand({
  flags: { 'read-only': { help: 'Leave out the tools that plan, start or steer a run' } },
  examples: ['writ mcp'],
  async run({ flags }, { writ, err, interactive, interruption }) {
    if (interactive) err.print('Serving MCP on standard input. To set up an agent: writ init --register claude');
    const interrupted = once(interruption(), 'abort');
    const streams = { input: process.stdin, output: process.stdout };
    const server = await serveMcp(writ, streams, { readOnly: flags['read-only'] });
    await Promise.race([server.closed, interrupted]);
    await server.close();
    return undefined;
  },
});

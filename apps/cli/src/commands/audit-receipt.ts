import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';

export default defineCommand({
  args: { run: { help: 'An id, a unique prefix, or "last"', complete: 'run' } },
  examples: ['writ audit receipt last > receipt.json'],
  run: async ({ args }, { writ }) => reply(await writ.audit.receipt(args), (receipt) => JSON.stringify(receipt)),
});

import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';

export default defineCommand({
  flags: {
    slots: { value: 'N', integer: true, help: 'How many runs to drive at once. Default: 8' },
    drain: { value: 'SECONDS', integer: true, help: 'How long runs may go on after Ctrl-C or SIGTERM. Default: 30' },
  },
  examples: ['writ worker --slots 16'],
  async run({ flags: { slots, drain } }, { writ, err, interruption }) {
    const drainMs = drain === undefined ? undefined : drain * 1000;
    return reply(await writ.work({ slots, drainMs, signal: interruption(), log: (line) => err.print(line) }));
  },
});

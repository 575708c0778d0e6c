import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { AGENT_ARG, askGuard } from '../guard/open.ts';
import { lines } from '../terminal/layout.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  args: { agents: { ...AGENT_ARG, help: 'Default: all' } },
  flags: { user: { help: "From your own settings, and not from this project's" } },
  run: async ({ args: { agents }, flags: { user } }) =>
    reply(
      await askGuard((guard) => guard.uninstall({ agents, user })),
      ({ removed }) =>
        lines(...removed.map(({ agent, file }) => `Removed the guard of ${agent}  ${dim(file)}`)) ||
        `The guard is not installed ${user ? 'in your own settings' : 'in this project'}. See: writ guard status`,
    ),
});

import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { AGENT_ARG, askGuard } from '../guard/open.ts';
import { renderHooks } from '../guard/render.ts';
import { lines } from '../terminal/layout.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  args: { agents: { ...AGENT_ARG, help: 'Default: those that are installed' } },
  flags: { user: { help: 'For all your projects, and not only this one' } },
  examples: ['writ guard install', 'writ guard install codex --user'],
  run: async ({ args: { agents }, flags: { user } }) =>
    reply(await askGuard((guard) => guard.install({ agents, user })), ({ hooks }) =>
      lines(renderHooks(hooks), dim("It holds from the agent's next session. To see what it does: writ guard log")),
    ),
});

import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { askGuard, failing } from '../guard/open.ts';
import { renderHooks } from '../guard/render.ts';

export default defineCommand({
  async run() {
    const envelope = await askGuard((guard) => guard.status());
    const { hooks = [], problems = [] } = envelope.data ?? {};
    const isSkipped = hooks.some((hook) => hook.problems.length > 0);
    const message = problems[0] ?? (isSkipped ? 'a hook would not run' : undefined);
    return reply(message ? failing(envelope, 'conflict', message) : envelope, () => renderHooks(hooks));
  },
});

import { HOST_FLAGS, hostOf } from '../drive/host.ts';
import { CAPABILITY_ARGS, COMMIT_FLAGS, INPUTS_FLAG, readRequest } from '../drive/request.ts';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { planInMarkdown } from '../markdown/plan.ts';
import { renderWarning } from '../render/error.ts';
import { renderMermaid } from '../render/mermaid.ts';
import { renderPlan } from '../render/plan.ts';

const FORMATS = { tree: renderPlan, mermaid: renderMermaid, markdown: planInMarkdown };

export default defineCommand({
  args: CAPABILITY_ARGS,
  flags: {
    inputs: INPUTS_FLAG,
    ...COMMIT_FLAGS,
    trial: { help: 'Also run what stays in a worktree, in throwaway ones, and show the diffs' },
    format: { value: 'FORMAT', choices: ['tree', 'mermaid', 'markdown'], help: 'How to draw it' },
    ...HOST_FLAGS,
  },
  examples: ['writ plan release version=1.4.0 since=v1.3.0', 'writ plan hello --format mermaid'],
  async run({ args, flags }, { writ, server, err, interruption }) {
    const request = {
      ...(await readRequest('plan', args, flags, { server })),
      ...hostOf(flags),
      trial: flags.trial || undefined,
    };
    return reply(await writ.plan(request, { signal: interruption() }), (plan) => {
      for (const warning of plan.warnings) err.print(renderWarning(warning));
      return FORMATS[flags.format ?? 'tree'](plan);
    });
  },
});

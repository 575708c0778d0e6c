import { HOST_FLAGS, hostOf } from '../drive/host.ts';
import { CAPABILITY_ARGS, INPUTS_FLAG, readRequest } from '../drive/request.ts';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { renderWarning } from '../render/error.ts';
import { renderMermaid } from '../render/mermaid.ts';
import { renderPlan } from '../render/plan.ts';

const FORMATS = { tree: renderPlan, mermaid: renderMermaid };

export default defineCommand({
  args: CAPABILITY_ARGS,
  flags: {
    inputs: INPUTS_FLAG,
    format: { value: 'FORMAT', choices: ['tree', 'mermaid'], help: 'How to draw it' },
    ...HOST_FLAGS,
  },
  examples: ['writ plan release version=1.4.0 since=v1.3.0', 'writ plan hello --format mermaid'],
  async run({ args, flags }, { writ, err, interruption }) {
    const request = { ...(await readRequest('plan', args, flags.inputs)), ...hostOf(flags) };
    return reply(await writ.plan(request, { signal: interruption() }), (plan) => {
      for (const warning of plan.warnings) err.print(renderWarning(warning));
      return FORMATS[flags.format ?? 'tree'](plan);
    });
  },
});

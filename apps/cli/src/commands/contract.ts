import type { Execution } from '@writ/sdk';
import { HOST_FLAGS, hostOf } from '../drive/host.ts';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { paragraphs, table } from '../terminal/layout.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  args: { capability: { help: 'A name under capabilities/, or a path', optional: true, complete: 'capability' } },
  flags: {
    ...HOST_FLAGS,
    tier: {
      value: 'TIER',
      choices: ['fast', 'standard', 'reasoning'],
      help: "Picks the model where the host's own is not used",
    },
    'host-direct': { help: 'The host does the work itself' },
  },
  examples: ['writ contract', 'writ contract review --host-model claude-sonnet-4-5'],
  async run({ args: { capability }, flags }, { writ }) {
    const request = { capability, ...hostOf(flags), tier: flags.tier, hostDirect: flags['host-direct'] };
    return reply(await writ.resolveExecution(request), render);
  },
});

function render(execution: Execution): string {
  const { family, model, resolutionSource } = execution;
  const resolved = family === null ? 'none' : `${model ?? "the agent's default"} of ${family}`;
  const rows = [
    ['Mode', execution.executionMode],
    ['Strategy', `${execution.effectiveStrategy} ${dim(`(requested: ${execution.requestedStrategy})`)}`],
    ['Active', execution.capabilitiesActive.join(', ') || 'none'],
    ['Model', `${resolved} ${dim(`(${resolutionSource})`)}`],
    ['Degraded', execution.degradationReason ?? 'no'],
    ['Health', execution.healthStatus],
  ];
  return paragraphs(table(rows), dim(execution.semantics));
}

import type { DriveOptions } from '@writ/sdk';
import { detailOf, drive, RUN_ARG, VERBOSE_FLAG } from '../drive/drive.ts';
import { readSource } from '../drive/request.ts';
import { defineCommand } from '../frame/command.ts';

export default defineCommand({
  args: { run: RUN_ARG, prompt: { help: 'What the agent is to do next, or - for standard input' } },
  flags: {
    step: { value: 'STEP', help: 'The agent step, if the run has several' },
    agent: { value: 'NAME', help: 'Another agent, which gets the diff and a summary' },
    yes: { short: 'y', help: 'Approve whatever policy asks about' },
    verbose: VERBOSE_FLAG,
  },
  examples: ['writ continue last "Also cover the empty list"', 'writ continue last "Simplify it" --agent codex'],
  async run({ args, flags }, session) {
    const { step, agent, yes } = flags;
    const prompt = args.prompt === '-' ? new TextDecoder().decode((await readSource('-')).text) : args.prompt;
    const request = { run: args.run, prompt, step, agent, yes };
    let isNewRun = false;
    const move = ({ onEvent, ...options }: DriveOptions) =>
      session.writ.continue(request, {
        ...options,
        onEvent(event) {
          isNewRun ||= event.type === 'run.started';
          onEvent?.(event);
        },
      });
    const result = await drive(session, move, detailOf(flags));
    const { data: run } = result.envelope;
    if (isNewRun || !run || run.endedAt !== null) return result;
    return {
      ...result,
      async show(screens) {
        screens.err.print(`Queued as the agent's next turn. To follow it: writ logs ${run.id} -f`);
        if (run.status !== 'running') await result.show(screens);
      },
    };
  },
});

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
    const result = await drive(session, (options) => session.writ.continue(request, options), detailOf(flags));
    const { data: run, ok } = result.envelope;
    if (!ok || run.status !== 'running') return result;
    return {
      ...result,
      show: ({ err }) => err.print(`Queued as the agent's next turn. To follow it: writ logs ${run.id} -f`),
    };
  },
});

import type { BudgetRequest } from '@writ/sdk';
import { detailOf, drive, OVERRIDE_FLAG, RUN_ARG, VERBOSE_FLAG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';
import { renderWarning } from '../render/error.ts';

export default defineCommand({
  args: { run: RUN_ARG },
  flags: {
    reload: { help: 'Go on with the capability as it is now' },
    from: { value: 'STEP', help: 'Do this step and those after it again' },
    failed: { help: 'Also try again what failed under continueOnError' },
    yes: { short: 'y', help: 'Go on without asking, even where something that has written runs again' },
    budget: { value: 'NAME=VALUE', many: true, help: 'A new total for the run: usd=5, tokens=2000000 or duration=1h' },
    override: OVERRIDE_FLAG,
    verbose: VERBOSE_FLAG,
  },
  examples: [
    'writ resume last',
    'writ resume last --reload',
    'writ resume last --from checks',
    'writ resume last --budget usd=5',
  ],
  async run({ args, flags }, session) {
    const budget = flags.budget.length > 0 ? readBudget(flags.budget) : undefined;
    const { reload, from, failed, override } = flags;
    const resume = async (run: string, yes: boolean) => {
      const request = { run, yes, budget, reload, from, failed, override };
      return withChangeNoted(await drive(session, (options) => session.writ.resume(request, options), detailOf(flags)));
    };
    // The answer must go to the run that was asked about, whatever `last` means by then.
    const run = (session.interactive && (await session.writ.show(args)).data?.id) || args.run;
    const result = await resume(run, flags.yes);
    const { error } = result.envelope;
    if (error?.code !== 'needs_confirmation' || !session.interactive) return result;
    const { confirm } = await import('../drive/ask.ts');
    if (await confirm(session, renderWarning({ ...error, hint: undefined }), 'Resume?')) return resume(run, true);
    return { envelope: result.envelope, show: ({ err }) => err.print('Not resumed.') };
  },
});

function withChangeNoted(result: Awaited<ReturnType<typeof drive>>): typeof result {
  const run = result.envelope.data;
  if (!run?.capabilityChanged) return result;
  const message = `${run.capability} has changed, and this run still follows it as it was`;
  const hint = `To go on with it as it is now: writ resume ${run.id} --reload`;
  return {
    ...result,
    async show(session) {
      await result.show(session);
      session.err.print(`\n${renderWarning({ code: 'conflict', message, hint })}`);
    },
  };
}

function readBudget(words: readonly string[]): BudgetRequest {
  const limits = words
    .flatMap((word) => word.split(','))
    .map((word) => {
      const [, name, value] = /^(usd|tokens|duration)=(.+)$/.exec(word) ?? [];
      if (!name) throw usageError(`--budget takes usd=5, tokens=2000000 or duration=1h, and got "${word}"`, 'resume');
      return [name, name === 'duration' ? value : Number(value)];
    });
  return Object.fromEntries(limits);
}

import type { BudgetRequest } from '@writ/sdk';
import { detailOf, drive, RUN_ARG, VERBOSE_FLAG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';
import { renderWarning } from '../render/error.ts';

export default defineCommand({
  args: { run: RUN_ARG },
  flags: {
    yes: { short: 'y', help: 'Go on without asking, even where steps must start again after a clean-up' },
    budget: { value: 'NAME=VALUE', many: true, help: 'A new total for the run: usd=5, tokens=2000000 or duration=1h' },
    verbose: VERBOSE_FLAG,
  },
  examples: ['writ resume last', 'writ resume last --budget usd=5'],
  async run({ args, flags }, session) {
    const budget = flags.budget.length > 0 ? readBudget(flags.budget) : undefined;
    const resume = (run: string, yes: boolean) =>
      drive(session, (options) => session.writ.resume({ run, yes, budget }, options), detailOf(flags));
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

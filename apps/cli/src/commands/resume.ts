import { detailOf, drive, RUN_ARG, VERBOSE_FLAG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { renderWarning } from '../render/error.ts';

export default defineCommand({
  args: { run: RUN_ARG },
  flags: {
    yes: { short: 'y', help: 'Go on without asking, even where steps must start again after a clean-up' },
    verbose: VERBOSE_FLAG,
  },
  examples: ['writ resume last'],
  async run({ args, flags }, session) {
    const resume = (run: string, yes: boolean) =>
      drive(session, (options) => session.writ.resume({ run, yes }, options), detailOf(flags));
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

import { detailOf, drive, RUN_ARG, VERBOSE_FLAG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { parseJson, usageError } from '../frame/parse.ts';

export default defineCommand({
  args: { run: RUN_ARG, step: { help: 'The step that is in doubt', complete: 'step' } },
  flags: {
    done: { help: 'The write took effect' },
    output: { value: 'JSON', help: 'With --done, the output that later steps get. It can be given afterwards too' },
    retry: { help: 'It did not: do it again' },
    fail: { help: 'Give the step up' },
    verbose: VERBOSE_FLAG,
  },
  examples: [`writ resolve last deploy --done --output '{"id": 7}'`],
  async run({ args, flags }, session) {
    const [as, ...others] = (['done', 'retry', 'fail'] as const).filter((name) => flags[name]);
    if (!as || others.length > 0)
      throw usageError('resolve needs exactly one of --done, --retry and --fail', 'resolve');
    if (flags.output !== undefined && as !== 'done') throw usageError('--output goes only with --done', 'resolve');
    const output = parseJson('resolve', '--output', flags.output);
    return drive(session, (options) => session.writ.resolve({ ...args, as, output }, options), detailOf(flags));
  },
});

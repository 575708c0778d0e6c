import { detailOf, drive, RUN_ARG, VERBOSE_FLAG } from '../drive/drive.ts';
import { readSource } from '../drive/request.ts';
import { defineCommand } from '../frame/command.ts';
import { parseJson, usageError } from '../frame/parse.ts';

export default defineCommand({
  args: { run: RUN_ARG, step: { help: 'The step, if several wait', optional: true, complete: 'step' } },
  flags: {
    text: { value: 'TEXT', help: 'The answer, or - for standard input' },
    data: { value: 'JSON', help: "The answer to the step's schema" },
    model: { value: 'NAME', help: 'The model that answered, for the record' },
    verbose: VERBOSE_FLAG,
  },
  examples: [`writ respond last review --text Approved --data '{"approved": true}'`],
  async run({ args, flags }, session) {
    if (flags.text === undefined && flags.data === undefined)
      throw usageError('respond needs --text, --data or both', 'respond');
    const text = flags.text === '-' ? Buffer.from((await readSource('-')).text).toString() : flags.text;
    const data = parseJson('respond', '--data', flags.data);
    return drive(
      session,
      (options) => session.writ.respond({ ...args, text, data, model: flags.model }, options),
      detailOf(flags),
    );
  },
});

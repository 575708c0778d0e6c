import { RUN_ARG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';

export default defineCommand({
  args: { run: RUN_ARG, expression: { help: 'An expression over inputs, steps, vars and run' } },
  examples: ['writ eval last steps.pull.output.head'],
  run: async ({ args }, { writ }) =>
    reply(await writ.eval(args), ({ value }) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2))),
});

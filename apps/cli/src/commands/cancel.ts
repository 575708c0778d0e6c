import { drive, RUN_ARG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';

export default defineCommand({
  args: { run: RUN_ARG },
  run: ({ args }, session) => drive(session, (options) => session.writ.cancel(args, options)),
});

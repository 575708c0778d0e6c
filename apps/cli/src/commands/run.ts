import { detailOf, drive, OVERRIDE_FLAG, VERBOSE_FLAG } from '../drive/drive.ts';
import { HOST_FLAGS, hostOf } from '../drive/host.ts';
import { CAPABILITY_ARGS, INPUTS_FLAG, readRequest } from '../drive/request.ts';
import { defineCommand } from '../frame/command.ts';

export default defineCommand({
  args: CAPABILITY_ARGS,
  flags: {
    inputs: INPUTS_FLAG,
    yes: {
      short: 'y',
      help: 'Approve whatever policy asks about. An approve step, a floor and named approvers still wait',
    },
    override: OVERRIDE_FLAG,
    digest: { value: 'DIGEST', help: 'Run only if a plan made now has this digest, as writ plan printed it' },
    record: { value: 'FILE', help: 'Add the run to this NAME.test.yaml, as a case for writ test' },
    ...HOST_FLAGS,
    verbose: VERBOSE_FLAG,
  },
  examples: ['writ run release version=1.4.0 since=v1.3.0', 'writ run ./sync-labels.yaml --inputs labels.json'],
  async run({ args, flags }, session) {
    const { yes, override, digest } = flags;
    const request = { ...(await readRequest('run', args, flags.inputs)), ...hostOf(flags), yes, override, digest };
    const run = () => drive(session, (options) => session.writ.run(request, options), detailOf(flags));
    if (flags.record === undefined) return run();
    return (await import('../drive/record.ts')).recorded(
      session,
      { file: flags.record, capability: args.capability },
      run,
    );
  },
});

import type { DriveOptions } from '@writ/sdk';
import { reportedJob } from '../ci/job.ts';
import { detailOf, drive, OVERRIDE_FLAG, TABLE_FLAG, VERBOSE_FLAG } from '../drive/drive.ts';
import { HOST_FLAGS, hostOf } from '../drive/host.ts';
import { CAPABILITY_ARGS, COMMIT_FLAGS, INPUTS_FLAG, readRequest } from '../drive/request.ts';
import { sittingOut } from '../drive/sit-out.ts';
import { defineCommand } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';

export default defineCommand({
  args: CAPABILITY_ARGS,
  flags: {
    inputs: INPUTS_FLAG,
    ...COMMIT_FLAGS,
    wait: { help: 'Sit out approvals, and end only when the run does' },
    yes: {
      short: 'y',
      help: 'Approve whatever policy asks about. An approve step, a floor and named approvers still wait',
    },
    override: OVERRIDE_FLAG,
    digest: { value: 'DIGEST', help: 'Run only if a plan made now has this digest, as writ plan printed it' },
    record: { value: 'FILE', help: 'Add the run to this NAME.test.yaml, as a case for writ test' },
    table: TABLE_FLAG,
    ...HOST_FLAGS,
    verbose: VERBOSE_FLAG,
  },
  examples: ['writ run release version=1.4.0 since=v1.3.0', 'writ run ./sync-labels.yaml --inputs labels.json'],
  async run({ args, flags }, session) {
    const { yes, override, digest } = flags;
    const request = {
      ...(await readRequest('run', args, flags, session)),
      reported: reportedJob(process.env),
      ...hostOf(flags),
      yes,
      override,
      digest,
    };
    const start = (options: DriveOptions) =>
      session.writ.run(request, flags.wait ? sittingOut(session, options) : options);
    const run = () => drive(session, start, detailOf(flags), undefined, flags.table);
    if (flags.record === undefined) return run();
    if (session.server || flags.repo) throw usageError('--record goes with neither a server nor --repo', 'run');
    return (await import('../drive/record.ts')).recorded(
      session,
      { file: flags.record, capability: args.capability },
      run,
    );
  },
});

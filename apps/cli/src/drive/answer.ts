import { type Command, defineCommand } from '../frame/command.ts';
import { usageError } from '../frame/parse.ts';
import { answerEntry, isEntryId, SCOPE_FLAGS, scopeOf } from '../guard/entries.ts';
import { detailOf, drive, RUN_ARG, VERBOSE_FLAG } from './drive.ts';

const PLAN_FLAG = { plan: { help: 'Approve what waits now, and the later writes that the run shows' } };

/** `approve` and `reject` differ only in the answer. */
export function answerCommand(answer: 'approve' | 'reject'): Command {
  return defineCommand({
    args: {
      run: { ...RUN_ARG, help: `${RUN_ARG.help}. Or the id of a call that the guard holds` },
      step: { help: 'The step, if several wait', optional: true, complete: 'step' },
    },
    flags: {
      all: { help: 'Answer every step that waits now' },
      ...(answer === 'approve' && PLAN_FLAG),
      note: { value: 'TEXT', help: 'A reason, for the record' },
      digest: { value: 'DIGEST', help: 'Answer only if the step still asks what this digest stands for' },
      ...(answer === 'approve' && SCOPE_FLAGS),
      verbose: VERBOSE_FLAG,
    },
    async run({ args, flags }, session) {
      const { all, note, digest } = flags;
      const scope = scopeOf(flags, args.run);
      if (isEntryId(args.run)) return answerEntry(answer, { id: args.run, note, scope });
      if (all && args.step) throw usageError('give either a step or --all', answer);
      return drive(
        session,
        (options) => session.writ[answer]({ ...args, all, note, digest, ...(flags.plan && { plan: true }) }, options),
        detailOf(flags),
      );
    },
  });
}

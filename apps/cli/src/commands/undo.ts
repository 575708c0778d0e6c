import { drive, RUN_ARG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { isEntryId, undoEntry } from '../guard/entries.ts';
import { renderUndoPreview } from '../render/undo.ts';

export default defineCommand({
  args: { run: { ...RUN_ARG, help: `${RUN_ARG.help}. Or the id of work that the guard saved` } },
  flags: {
    'dry-run': { help: 'Show what would be undone and what would be left, and change nothing' },
    yes: { short: 'y', help: 'Say yes to whatever policy asks' },
  },
  examples: ['writ undo last --dry-run', 'writ undo last'],
  async run({ args, flags }, session) {
    if (isEntryId(args.run)) return undoEntry(args.run, flags['dry-run']);
    if (flags['dry-run']) return reply(await session.writ.planUndo(args), renderUndoPreview);
    return drive(session, (options) => session.writ.undo({ ...args, yes: flags.yes }, options));
  },
});

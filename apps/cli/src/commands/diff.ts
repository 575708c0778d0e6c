import { RUN_ARG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { colourPatchLine } from '../render/changes.ts';
import { bold } from '../terminal/style.ts';

export default defineCommand({
  args: { run: RUN_ARG, lane: { help: "One lane's work, in place of the run's result", optional: true } },
  examples: ['writ diff last', 'writ diff last fix'],
  async run({ args }, { writ }) {
    const envelope = await writ.diff(args);
    if (!envelope.ok) return reply(envelope);
    const { patches } = envelope.data;
    return {
      envelope,
      show({ out, err }) {
        if (patches.length === 0)
          err.print('This run has no work on a branch of its own. What it did in your checkout, git diff shows.');
        for (const { lane, repo, branch, diff } of patches) {
          const title = [lane ? `lane ${lane}` : branch, repo].filter(Boolean).join(' of ');
          if (!diff)
            err.print(diff === null ? `Git no longer has the work of ${title}.` : `Nothing has changed in ${title}.`);
          else {
            // Git passes over a line between two patches.
            if (patches.length > 1) out.print(bold(`# ${title}`));
            out.printExact(out.isTerminal ? diff.split('\n').map(colourPatchLine).join('\n') : diff);
          }
        }
      },
    };
  },
});

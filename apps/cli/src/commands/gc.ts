import type { GcReport } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { worktreeName } from '../render/lanes.ts';
import { shellWord } from '../render/marks.ts';
import { count, paragraphs, section, table } from '../terminal/layout.ts';
import { cyan, dim } from '../terminal/style.ts';

export default defineCommand({
  flags: {
    'older-than': { value: 'AGE', help: 'How long ago a run must have ended. Default: lanes.retention, or 7d' },
    'dry-run': { help: 'Only say what would be removed' },
    all: { help: 'The worktrees of every project' },
  },
  examples: ['writ gc --older-than 0s --dry-run'],
  async run({ flags: { 'older-than': olderThan, 'dry-run': dryRun, all } }, { writ }) {
    return reply(await writ.gc({ olderThan, dryRun, everywhere: all }), (report) => render(report, dryRun));
  },
});

function render({ removed, kept }: GcReport, dryRun: boolean | undefined): string {
  const saved = removed.map((each) => [
    each.run,
    worktreeName(each),
    each.ref && `saved as ${cyan(each.ref)}`,
    each.ref && each.repo && dim(`in ${each.repository}`),
  ]);
  const [first] = removed;
  const git = first?.repo ? `git -C ${shellWord(first.repository)}` : 'git';
  return paragraphs(
    removed.length === 0 && 'Nothing to remove.',
    section(`${dryRun ? 'Would remove' : 'Removed'} ${count(removed.length, 'worktree')}`, table(saved)),
    first?.ref && `To get one back: ${cyan(`${git} branch rescue ${first.ref}`)}`,
    section('Kept', table(kept.map((each) => [each.run, worktreeName(each), dim(each.reason)]))),
  );
}

import type { GcReport } from '@writ/sdk';
import { shellWord } from '@writ/sdk/internal';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { worktreeName } from '../render/lanes.ts';
import { count, paragraphs, section, table } from '../terminal/layout.ts';
import { cyan, dim } from '../terminal/style.ts';

export default defineCommand({
  flags: {
    'older-than': { value: 'AGE', help: 'How long ago a run must have ended. Default: lanes.retention, or 7d' },
    'dry-run': { help: 'Only say what would be removed' },
    all: { help: 'In every project' },
    runs: { help: 'Instead, drop the large values and logs of ended runs for good. Needs --older-than' },
  },
  examples: ['writ gc --older-than 0s --dry-run', 'writ gc --runs --older-than 90d'],
  async run({ flags: { 'older-than': olderThan, 'dry-run': dryRun, all, runs } }, { writ }) {
    return reply(await writ.gc({ olderThan, dryRun, everywhere: all, runs }), (report) =>
      report.pruned ? renderPruned(report.pruned, dryRun) : render(report, dryRun),
    );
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

function renderPruned({ runs, values, bytes, kept }: NonNullable<GcReport['pruned']>, dryRun: boolean | undefined) {
  const [prune, drop] = dryRun ? ['Would prune', 'drop'] : ['Pruned', 'dropped'];
  const size = `${count(values, 'large value')} (${(bytes / 1e6).toFixed(2)} MB)`;
  return paragraphs(
    runs.length + values === 0 ? 'Nothing to prune.' : `${prune} ${count(runs.length, 'run')}, and ${drop} ${size}.`,
    section('Kept', table(kept.map(({ run, reason }) => [run, dim(reason)]))),
  );
}

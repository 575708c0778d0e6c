import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { worktreeName } from '../render/lanes.ts';
import { statusMark, statusWord } from '../render/marks.ts';
import { table } from '../terminal/layout.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  flags: { all: { help: 'The worktrees of every project' } },
  run: async ({ flags: { all } }, { writ }) =>
    reply(await writ.lanes({ everywhere: all }), ({ lanes }) => {
      if (lanes.length === 0) return 'No worktrees.';
      const rows = lanes.map((each) => [
        each.run,
        each.status ? `${statusMark(each.status)} ${statusWord(each.status)}` : dim('unknown'),
        worktreeName(each),
        each.work ?? dim('unknown'),
        each.branch,
        dim(each.path),
      ]);
      return table(rows, ['RUN', 'STATUS', 'WORKTREE', 'WORK', 'BRANCH', 'PATH']);
    }),
});

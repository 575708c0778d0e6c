import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { ago, elapsed, outcomeWords, statusMark } from '../render/marks.ts';
import { lines, table } from '../terminal/layout.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  flags: {
    status: {
      value: 'STATUS',
      many: true,
      choices: ['running', 'waiting', 'interrupted', 'succeeded', 'failed', 'cancelled'],
      help: 'Only runs that are',
    },
    capability: { value: 'NAME', complete: 'capability', help: 'Only runs of this capability' },
    search: { value: 'WORDS', help: 'Only runs with these words in their id, capability, starter or inputs' },
    by: { value: 'NAME', help: 'Only runs that this name started' },
    since: { value: 'TIME', help: 'Only runs started since a date or an age, such as 2026-03-01 or 7d' },
    until: { value: 'TIME', help: 'Only runs started until then' },
    all: { help: 'The runs of every project' },
    limit: { value: 'N', integer: true, short: 'n', help: 'How many to list. Default: 20' },
    cursor: { value: 'CURSOR', help: 'Go on where an earlier list ended' },
  },
  examples: ['writ runs --status waiting --status interrupted'],
  async run({ flags: { status, capability, search, by, since, until, all, limit = 20, cursor } }, { writ }) {
    const request = {
      status: status.length > 0 ? status : undefined,
      capability,
      search,
      since,
      until,
      cursor,
      startedBy: by,
      everywhere: all,
      limit,
    };
    return reply(await writ.runs(request), (page) => {
      const older = page.cursor && dim(`For older ones, add: --cursor ${page.cursor}`);
      if (page.runs.length === 0) return lines('No runs.', page.hint, older);
      const rows = page.runs.map((run) => [
        run.id,
        `${statusMark(run.status)} ${outcomeWords(run)}`,
        run.capability,
        ago(run.startedAt),
        dim(elapsed(run.startedAt, run.endedAt) ?? ''),
        all && dim(run.project),
      ]);
      return lines(table(rows, ['RUN', 'STATUS', 'CAPABILITY', 'STARTED', 'TOOK', all ? 'PROJECT' : '']), older);
    });
  },
});

import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { askGuard } from '../guard/open.ts';
import { remarksOn } from '../guard/render.ts';
import { ago, verdictWord } from '../render/marks.ts';
import { aside, oneLine, table, truncate } from '../terminal/layout.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  flags: {
    limit: { value: 'N', integer: true, help: 'How many to show. Default: 30' },
    all: { help: 'Those of every project' },
  },
  run: async ({ flags }) =>
    reply(await askGuard((guard) => guard.log(flags)), ({ entries }) => {
      const rows = entries.map((entry) => {
        const { id, at, agent, decision, call } = entry;
        return [
          id,
          dim(ago(at)),
          agent,
          verdictWord(decision),
          truncate(oneLine(call), 60),
          aside(...remarksOn(entry)),
        ];
      });
      return rows.length > 0 ? table(rows) : 'The guard has recorded nothing here.';
    }),
});

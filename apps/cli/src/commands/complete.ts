import { candidates } from '../complete/candidates.ts';
import { defineCommand } from '../frame/command.ts';
import { reply, success } from '../frame/reply.ts';
import { oneLine } from '../terminal/layout.ts';

export default defineCommand({
  args: { words: { help: 'The words up to the cursor, the last one unfinished', optional: true, many: true } },
  async run({ args: { words } }, { writ, commands }) {
    const current = words.at(-1) ?? '';
    const all = new Map(await candidates(writ, commands, words.slice(0, -1), current));
    const found = [...all].filter(([word]) => word.startsWith(current) && !/\s/.test(word));
    return reply(success({ candidates: found }), () =>
      found.map(([word, about]) => `${word}\t${oneLine(about)}`).join('\n'),
    );
  },
});

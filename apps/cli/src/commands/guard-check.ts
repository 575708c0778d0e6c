import { shellWord } from '@writ/sdk/internal';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { askGuard, failing } from '../guard/open.ts';
import { verdictWord } from '../render/marks.ts';
import { oneLine, table } from '../terminal/layout.ts';

const CODES = { pass: undefined, ask: 'waiting', deny: 'denied' };

export default defineCommand({
  args: { words: { label: 'LINE', help: 'A command line as one quoted word, or its words after --', many: true } },
  examples: ['writ guard check -- git push --force origin main', 'writ guard check -- git reset --hard'],
  async run({ args: { words } }) {
    const line = words.length === 1 ? words.join('') : words.map(shellWord).join(' ');
    const envelope = await askGuard((guard) => guard.check({ line }));
    const { decision = 'pass', saves, actions = [] } = envelope.data ?? {};
    const code = CODES[decision];
    const reason = actions.find((action) => action.decision === decision)?.reason ?? '';
    const rows = actions.map((each) => [verdictWord(each.decision), oneLine(each.reason)]);
    return {
      envelope: code ? failing(envelope, code, reason) : envelope,
      show: reply(
        envelope,
        () =>
          table(rows.length > 0 ? rows : [[verdictWord('pass'), 'it starts no program']]) +
          (saves ? '\nWork would be saved first.' : ''),
      ).show,
    };
  },
});

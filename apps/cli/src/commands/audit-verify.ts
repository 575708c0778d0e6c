import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { count, lines } from '../terminal/layout.ts';
import { dim, green } from '../terminal/style.ts';

export default defineCommand({
  flags: { head: { value: 'HASH', help: 'A head from an earlier check, which the record must still hold' } },
  async run({ flags }, { writ }) {
    const report = await writ.audit.verify(flags);
    return reply(report, ({ runs, events, head }) => {
      if (!report.ok) return undefined;
      return lines(
        `${green('✓')} The record is intact: ${count(runs, 'run')}, ${count(events, 'event')}`,
        head && `  head ${head}`,
        head &&
          !flags.head &&
          dim('  Keep the head elsewhere. Passed as --head later, it also exposes a cut or rewritten record.'),
      );
    });
  },
});

import { type AuditReport, type FileReport, WritError } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { renderReceipt } from '../render/receipt.ts';
import { count, lines, paragraphs } from '../terminal/layout.ts';
import { dim, green, yellow } from '../terminal/style.ts';

export default defineCommand({
  args: { file: { help: 'A receipt or an export to check, instead of the store', optional: true } },
  flags: {
    head: { value: 'HASH', help: 'A head from an earlier check, which the record must still hold' },
    key: { value: 'PEM', help: 'The public key that must have signed FILE, as "writ audit key" prints it' },
  },
  examples: ['writ audit verify', 'writ audit verify receipt.json --key writ.pub'],
  async run({ args: { file }, flags: { head: earlier, key } }, { writ }) {
    if (file !== undefined) {
      const checked = await writ.audit.verifyFile({ file, key, head: earlier });
      return reply(checked, (report) => checked.ok && renderFile(report));
    }
    if (key !== undefined)
      throw new WritError('invalid', '--key needs a file to check', {
        hint: 'Write: writ audit verify FILE --key PEM',
      });
    const report = await writ.audit.verify({ head: earlier });
    return reply(report, (found) => {
      if (!report.ok) return undefined;
      return lines(
        intact('record', found),
        found.head &&
          !earlier &&
          dim('  Keep the head elsewhere. Passed as --head later, it also exposes a cut or rewritten record.'),
      );
    });
  },
});

const intact = (what: string, { runs, events, head }: AuditReport) =>
  lines(
    `${green('✓')} The ${what} is intact: ${count(runs, 'run')}, ${count(events, 'event')}`,
    head && `  head ${head}`,
  );

function renderFile(report: FileReport): string {
  const { signer, keyId } = report;
  const doubt = keyId
    ? 'anybody could have made this file. To check who did, add --key'
    : 'the file has no signature, so it may have been cut short or rewritten';
  const signed =
    signer === 'checked' ? `  signed by the given key, ${keyId}` : yellow(`  The signer is unchecked: ${doubt}.`);
  if (report.kind === 'export') return lines(intact('export', report), signed);
  return paragraphs(
    lines(`${green('✓')} The receipt is intact`, signed),
    report.statement && renderReceipt(report.statement),
  );
}

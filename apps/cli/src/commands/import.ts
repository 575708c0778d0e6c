import { importV1 } from '@writ/import-v1';
import { readSource } from '../drive/request.ts';
import { defineCommand } from '../frame/command.ts';
import { success } from '../frame/reply.ts';
import { renderWarning } from '../render/error.ts';

export default defineCommand({
  args: { file: { help: 'A Markdown file with a runtime block, or - for standard input' } },
  examples: ['writ import old/audit.md > capabilities/audit.md'],
  async run({ args }, { writ, out, err }) {
    const imported = await importV1(writ, await readSource(args.file));
    return {
      envelope: success(imported),
      show() {
        for (const warning of imported.warnings) err.print(renderWarning(warning));
        // A file gets the text exactly, and a terminal gets it without control characters.
        if (out.isTerminal) out.print(imported.text.trimEnd());
        else process.stdout.write(imported.text);
      },
    };
  },
});

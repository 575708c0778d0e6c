import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { paragraphs, table } from '../terminal/layout.ts';
import { bold, dim, green, red, yellow } from '../terminal/style.ts';

const MARKS = { ok: green('✓'), warning: yellow('!'), error: red('✗') };

export default defineCommand({
  run: async (_, { writ }) =>
    reply(await writ.checkConfig(), ({ project, file, checks, edition }) =>
      paragraphs(
        table([
          [bold('Project'), project],
          [bold('Charter'), file ?? dim('none, so the default policy holds')],
        ]),
        table(checks.map(({ status, kind, name, detail }) => [`${MARKS[status]} ${kind}`, name, dim(detail)])),
        edition?.current === 1 &&
          [bold('With "edition: 2" in writ.yaml'), ...edition.changes.map((change) => `- ${change}`)].join('\n'),
      ),
    ),
});

import { setTimeout as sleep } from 'node:timers/promises';
import type { LogPage } from '@writ/sdk';
import { RUN_ARG } from '../drive/drive.ts';
import { defineCommand } from '../frame/command.ts';
import { reply, success } from '../frame/reply.ts';
import { logLines } from '../render/log.ts';
import { dim } from '../terminal/style.ts';

const POLL_MS = 200;

export default defineCommand({
  args: {
    run: RUN_ARG,
    step: { help: 'Only this step and those below it: a path or an id', optional: true, complete: 'step' },
  },
  flags: { follow: { short: 'f', help: 'Keep printing until the run stops' } },
  examples: ['writ logs last -f'],
  async run({ args, flags }, { writ, out, err, json }) {
    const collected: LogPage['lines'][] = [];
    let { run } = args;
    let cursor: string | undefined;
    let isEmpty = true;
    do {
      const page = await writ.logs({ run, step: args.step, cursor });
      if (!page.ok) return reply(page);
      const { lines } = page.data;
      // `last` may soon mean another run.
      ({ run, cursor } = page.data);
      isEmpty &&= lines.length === 0;
      if (json) collected.push(lines);
      else if (lines.length > 0) out.print(lines.map((line) => render(line, args.step)).join('\n'));
      await out.flush();
      if (lines.length > 0 || !cursor) continue;
      if (!flags.follow) break;
      await sleep(POLL_MS);
    } while (cursor && !out.closed);
    if (isEmpty && !json) err.print(`Nothing was printed. For the steps and their results: writ show ${run}`);
    return reply(success({ run, lines: collected.flat() }));
  },
});

function render({ step, stream, text }: LogPage['lines'][number], asked: string | undefined): string {
  const lead = step === asked ? '' : dim(`${step} │ `);
  return logLines(text)
    .map((line) => lead + (stream === 'note' ? dim(line) : line))
    .join('\n');
}

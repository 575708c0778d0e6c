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
  flags: {
    follow: { short: 'f', help: 'Keep printing until the run stops' },
    tail: { value: 'N', integer: true, help: 'Only the last N lines' },
    grep: { value: 'PATTERN', help: 'Only lines that match, in any case' },
  },
  examples: ['writ logs last -f', 'writ logs last --grep error --tail 20'],
  async run({ args, flags }, { writ, out, err, json }) {
    const collected: LogPage['lines'][] = [];
    const { grep, tail } = flags;
    let omitted = 0;
    let { run } = args;
    let cursor: string | undefined;
    let isEmpty = true;
    do {
      const page = await writ.logs({ run, step: args.step, cursor, grep, tail: cursor ? undefined : tail });
      if (!page.ok) return reply(page);
      const { lines } = page.data;
      // `last` may soon mean another run.
      ({ run, cursor } = page.data);
      omitted += page.data.omitted ?? 0;
      isEmpty &&= lines.length === 0;
      if (json) collected.push(lines);
      else if (lines.length > 0) out.print(lines.map((line) => render(line, args.step)).join('\n'));
      await out.flush();
      if (lines.length > 0 || !cursor) continue;
      if (!flags.follow) break;
      await sleep(POLL_MS);
    } while (cursor && !out.closed);
    if (omitted > 0 && !json) err.print(`${omitted} earlier lines were left out. For the whole log: writ logs ${run}`);
    const nothing = grep === undefined ? 'Nothing was printed' : 'No line matches';
    if (isEmpty && !json) err.print(`${nothing}. For the steps and their results: writ show ${run}`);
    return reply(success({ run, lines: collected.flat(), ...(omitted > 0 && { omitted }) }));
  },
});

function render({ step, stream, text }: LogPage['lines'][number], asked: string | undefined): string {
  const lead = step === asked ? '' : dim(`${step} │ `);
  return logLines(text)
    .map((line) => lead + (stream === 'note' ? dim(line) : line))
    .join('\n');
}

import type { JsonObject } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply, success } from '../frame/reply.ts';

export default defineCommand({
  args: { run: { help: 'Only this run', optional: true, complete: 'run' } },
  examples: ['writ audit export > record.jsonl'],
  async run({ args }, { writ, out, json }) {
    const records: JsonObject[] = [];
    for await (const record of writ.audit.export(args)) {
      if (json) records.push(record);
      else out.printJson(record);
      await out.flush();
      if (out.closed) break;
    }
    return reply(success({ records }));
  },
});

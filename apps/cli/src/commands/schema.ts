import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';

export default defineCommand({
  args: {
    kind: { help: 'The kind of file, by default the first', choices: ['capability', 'charter'], optional: true },
  },
  examples: ['writ schema > capability.schema.json'],
  run: async ({ args }, { writ }) =>
    reply(await writ.schema({ of: args.kind }), (schema) => JSON.stringify(schema, null, 2)),
});

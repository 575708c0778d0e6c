import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';

export default defineCommand({
  examples: ['writ audit key > writ.pub'],
  run: async (_, { writ }) => reply(await writ.audit.key(), ({ key }) => key.trimEnd()),
});

import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';

export default defineCommand({
  examples: ['writ types > writ.d.ts'],
  run: async (_, { writ }) => reply(await writ.types(), ({ declarations }) => declarations),
});

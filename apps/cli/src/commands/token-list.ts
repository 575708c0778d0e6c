import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { ago } from '../render/marks.ts';
import { table } from '../terminal/layout.ts';

export default defineCommand({
  run: async (_, { writ }) =>
    reply(await writ.tokens.list(), ({ tokens }) => {
      const rows = tokens.map(({ name, role, createdAt }) => [name, role, ago(createdAt)]);
      return rows.length > 0 ? table(rows, ['NAME', 'ROLE', 'CREATED']) : 'No tokens.';
    }),
});

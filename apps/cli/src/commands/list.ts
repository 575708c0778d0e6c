import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { oneLine, table } from '../terminal/layout.ts';
import { cyan, dim, red } from '../terminal/style.ts';

export default defineCommand({
  run: async (_, { writ }) =>
    reply(await writ.list(), ({ capabilities }) => {
      const rows = capabilities.map(({ name, origin, valid, description }) => [
        cyan(name),
        origin !== 'project' && dim(origin),
        valid ? oneLine(description ?? '') : red(`invalid; see: writ validate ${name}`),
      ]);
      return table(rows) || 'No capabilities yet. For a first one: writ init';
    }),
});

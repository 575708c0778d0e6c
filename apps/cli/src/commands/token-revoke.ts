import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { green } from '../terminal/style.ts';

export default defineCommand({
  args: { name: { help: 'The name of a token, or of a person who is signed in' } },
  run: async ({ args }, { writ }) =>
    reply(await writ.tokens.revoke(args), ({ name }) => `${green('✓')} The token ${name} is revoked`),
});

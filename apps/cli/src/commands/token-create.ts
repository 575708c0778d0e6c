import { ROLES } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  args: { name: { help: 'Who it is for. The record shows this name' } },
  flags: { role: { value: 'ROLE', choices: ROLES, help: 'What it may do. Default: viewer' } },
  examples: ['writ token create ci --role operator'],
  async run({ args: { name }, flags: { role = 'viewer' } }, { writ, err }) {
    return reply(await writ.tokens.create({ name, role }), ({ token }) => {
      err.print(dim(`The token ${name} has the role ${role}. It is shown only once.`));
      return token;
    });
  },
});

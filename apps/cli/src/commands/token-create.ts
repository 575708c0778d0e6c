import { ROLES } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { dim } from '../terminal/style.ts';

export default defineCommand({
  args: { name: { help: 'Who it is for. The record shows this name' } },
  flags: {
    role: { value: 'ROLE', choices: ROLES, help: 'What it may do. Default: viewer' },
    expires: { value: 'DURATION', help: 'How long it lasts, such as 30d. Default: until it is revoked' },
  },
  examples: ['writ token create ci --role operator --expires 30d'],
  async run({ args: { name }, flags: { role = 'viewer', expires } }, { writ, err }) {
    return reply(await writ.tokens.create({ name, role, expires }), ({ token, expiresAt }) => {
      err.print(
        dim(`The token ${name} has the role ${role}${expiresAt ? ` until ${expiresAt}` : ''}. It is shown only once.`),
      );
      return token;
    });
  },
});

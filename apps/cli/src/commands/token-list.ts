import type { TokenListing } from '@writ/sdk';
import { defineCommand } from '../frame/command.ts';
import { reply } from '../frame/reply.ts';
import { ago } from '../render/marks.ts';
import { paragraphs, section, table } from '../terminal/layout.ts';

export default defineCommand({
  run: async (_, { writ }) =>
    reply(await writ.tokens.list(), ({ tokens, sessions }) =>
      paragraphs(tokens.length > 0 ? render(tokens) : 'No tokens.', section('Signed in', sessions && render(sessions))),
    ),
});

function render(listings: readonly TokenListing[]): string {
  const rows = listings.map(({ name, role, createdAt, expiresAt }) => [
    name,
    role,
    ago(createdAt),
    expiresAt && (Date.parse(expiresAt) > Date.now() ? expiresAt : 'expired'),
  ]);
  return table(rows, ['NAME', 'ROLE', 'CREATED', listings.some(({ expiresAt }) => expiresAt) ? 'EXPIRES' : '']);
}

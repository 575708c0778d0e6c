import { connectWrit, WritError } from '@writ/sdk';
import { runIn } from '../ci/replies.ts';
import type { Reply, Session } from '../frame/command.ts';
import { pageOf } from '../render/marks.ts';
import { lines } from '../terminal/layout.ts';
import { cyan, dim } from '../terminal/style.ts';
import { tokenFor } from './token.ts';

export async function workOnServer(
  local: Session,
  url: string,
  work: (session: Session) => Promise<Reply | undefined>,
): Promise<Reply | undefined> {
  const server = originOf(url);
  const remote = connectWrit({ url: server, token: tokenFor(server, process.env), detectAgent: true });
  const writ = { ...local.writ, ...remote, audit: { ...local.writ.audit, ...remote.audit } };
  const reply = await work({ ...local, writ, server });
  if (!reply) return undefined;
  const run = runIn(reply.envelope);
  return {
    envelope: reply.envelope,
    server,
    async show(session) {
      await reply.show(session);
      if (!run || run.status === 'succeeded' || run.status === 'cancelled') return;
      const needsFlag = URL.parse(process.env.WRIT_SERVER ?? '')?.origin !== server;
      session.err.print(
        lines(
          `Its page: ${cyan(pageOf(server, run.id))}`,
          needsFlag && dim(`Commands for this run need: --server ${server}`),
        ),
      );
    },
  };
}

function originOf(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  // It is not quoted, since it may be a sign-in link.
  throw new WritError('invalid', '--server or WRIT_SERVER is not the URL of a server', {
    hint: 'Write one without a path or a login, such as https://writ.example.com.',
  });
}

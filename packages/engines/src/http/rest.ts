import type { Engine, RestReply } from '@writ/engine-api';
import { toMessage } from './message.ts';
import type { Network } from './network.ts';
import { readPages } from './pages.ts';
import { resolve } from './redirect.ts';

export function createRestEngine(network: Network): Engine<'rest'> {
  return {
    bind: (context) => async (request) => {
      const message = toMessage(request, context.connection.rest);
      const first = await resolve(network, message, context, request.accept);
      for (const warning of warningsOf(first.reply)) context.log('note', warning);
      if (!request.pages || first.reply.status >= 300) return first.reply;
      return { ...first.reply, body: await readPages(network, first, request.pages, context) };
    },
  };
}

/** Kubernetes tells of a deprecated API or a breached admission policy only in this header. */
function warningsOf({ headers }: RestReply): string[] {
  const warnings = headers.warning?.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g) ?? [];
  return Array.from(warnings, ([, text = '']) => `warning: ${text.replace(/\\(.)/g, '$1')}`);
}

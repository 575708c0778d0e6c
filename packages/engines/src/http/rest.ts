import type { Engine } from '@writ/engine-api';
import { toMessage } from './message.ts';
import type { Network } from './network.ts';
import { readPages } from './pages.ts';
import { resolve } from './redirect.ts';

export function createRestEngine(network: Network): Engine<'rest'> {
  return {
    bind: (context) => async (request) => {
      const message = toMessage(request, context.connection.rest);
      const first = await resolve(network, message, context, request.accept);
      if (!request.pages || first.reply.status >= 300) return first.reply;
      return { ...first.reply, body: await readPages(network, first, request.pages, context) };
    },
  };
}

import type { Calls } from '@writ/engine-api';
import { WritError } from '@writ/kernel';
import { itemsOf } from './api.ts';

type Message = { readonly ts: string; readonly blocks?: readonly { readonly block_id?: string }[] };

/** Channels' names are in lower case, so none looks like this. */
const CHANNEL_ID = /^[CDG][A-Z\d]{8,}$/;

/** The message that has a block of this id, among those posted after `since`, in milliseconds since 1970. */
export async function findMessage(call: Calls['rest'], name: string, blockId: string, since: number) {
  const channel = await idOf(call, name);
  const query = { channel, oldest: Math.floor(since / 1000) };
  for await (const { ts, blocks } of itemsOf<Message>(call, '/conversations.history', 'messages', query)) {
    if (blocks?.some(({ block_id }) => block_id === blockId)) return { channel, ts };
  }
  return undefined;
}

/** A message can be posted to a name, but history is read only by id. */
async function idOf(call: Calls['rest'], channel: string): Promise<string> {
  if (CHANNEL_ID.test(channel)) return channel;
  // Each type needs a scope of its own, which an app may lack for the type that it does not use.
  for (const types of ['public_channel', 'private_channel']) {
    const query = { types, exclude_archived: true };
    for await (const { id, name } of itemsOf<{ id: string; name: string }>(
      call,
      '/conversations.list',
      'channels',
      query,
    ))
      if (name === channel) return id;
  }
  throw new WritError('not_found', `Slack lists no channel ${channel}`, { hint: "Use the channel's id." });
}

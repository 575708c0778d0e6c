import { defineOperation } from '@writ/engine-api';
import type { JsonObject } from '@writ/kernel';
import * as z from 'zod';
import { ask } from './api.ts';
import { findMessage } from './find.ts';

/** How far this machine's clock may be ahead of Slack's. */
const SKEW_MS = 3_600_000;

/** Slack keeps a block's id with the message, and shows it to nobody. */
const blockIdOf = (key: string) => `writ-${key}`;

const bare = (channel: string) => channel.replace(/^#/, '');

export const postMessage = defineOperation({
  name: 'message post',
  summary: 'Post plain text to a channel',
  params: () =>
    z.strictObject({
      channel: z.string().min(1).describe("The channel's name or id"),
      text: z.string().min(1).max(4000).describe('Shown as it is: it makes no mention, link or formatting'),
      url: z
        .url({ protocol: /^https?$/ })
        .max(2000)
        .optional()
        .describe('A link, shown below the text'),
    }),
  positionals: ['channel', 'text'],
  output: () =>
    z.object({
      channel: z.string().describe("The channel's id"),
      ts: z.string().describe("The message's id within it"),
    }),
  effect: 'write',
  transport: 'rest',
  why: "Slack's Web API can also say whether a message arrived, which an incoming webhook cannot.",
  resource: ({ channel }) => bare(channel),
  async perform({ channel, text, url }, { call, key }) {
    const link: JsonObject[] = url
      ? [
          { type: 'text', text: '\n' },
          { type: 'link', url },
        ]
      : [];
    // Rich text is never parsed. The field `text` is for notifications, and is parsed unless all this is turned off.
    const section = { type: 'rich_text_section', elements: [{ type: 'text', text }, ...link] };
    const body = {
      channel: bare(channel),
      blocks: [{ type: 'rich_text', block_id: blockIdOf(key), elements: [section] }],
      text: escaped(url ? `${text}\n${url}` : text),
      mrkdwn: false,
      parse: 'none',
      link_names: false,
      unfurl_links: false,
      unfurl_media: false,
    };
    const headers = { 'content-type': 'application/json; charset=utf-8' };
    const posted = await ask(call, { method: 'POST', url: '/chat.postMessage', headers, body });
    return { channel: String(posted.channel), ts: String(posted.ts) };
  },
  recovery: {
    before: async (_, { before }) => before ?? { at: Date.now() },
    async find({ channel }, { call, key, before }) {
      const output = await findMessage(call, bare(channel), blockIdOf(key), Number(before?.at) - SKEW_MS);
      return output ? { state: 'landed', output } : { state: 'absent' };
    },
  },
});

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

import type { EngineContext, RestReply, RestRequest } from '@writ/engine-api';
import { nextLink } from '@writ/engine-api/internal';
import { isObject, type Json, WritError } from '@writ/kernel';
import { describe, type Message } from './message.ts';
import type { Network } from './network.ts';
import { follow, resolve } from './redirect.ts';

type Page = { readonly message: Message; readonly reply: RestReply };

const MOST_PAGES = 10_000;

/** The items of this page and of those that follow it. A list is complete or it is an error, never silently short. */
export async function readPages(
  network: Network,
  first: Page,
  { items: field, limit = Number.POSITIVE_INFINITY, keep = () => true }: NonNullable<RestRequest['pages']>,
  context: EngineContext,
): Promise<Json[]> {
  const items: Json[] = [];
  const seen = new Set<string>();
  for (let page = first; ; ) {
    for (const item of itemsOf(page, field)) if (items.length < limit && keep(item)) items.push(item);
    const link = nextLink(page.reply.headers.link ?? '');
    if (link === undefined || items.length >= limit || page.message.writes) return items;

    seen.add(page.message.url.href);
    const next = follow(page.message, link, context);
    if (seen.has(next.url.href)) {
      throw new WritError('request_failed', `the pages of ${describe(first.message)} link in a circle`);
    }
    if (seen.size >= MOST_PAGES) {
      throw new WritError('too_large', `${describe(first.message)} has more than ${MOST_PAGES} pages`, {
        hint: 'Narrow the list, or give a limit.',
      });
    }
    page = await resolve(network, next, context);
  }
}

function itemsOf({ message, reply: { body } }: Page, field: string | undefined): readonly Json[] {
  if (body === null) return [];
  const list = field !== undefined && isObject(body) ? body[field] : body;
  if (Array.isArray(list)) return list;
  throw new WritError('request_failed', `the reply to ${describe(message)} holds no list${field ? ` "${field}"` : ''}`);
}

import type { Endpoint } from '@writ/engine-api';
import { isObject, type Json } from '@writ/kernel';
import type { Address } from './address.ts';
import { limitsFor } from './limits.ts';

/** GitHub gives a time-out no type, only these words. */
const TIMED_OUT = /^Something went wrong while executing your query|couldn't respond to your request in time/;

export function endpoint(address: Address, api: 'rest' | 'graphql', token: () => Promise<string>): Endpoint {
  return {
    url: address[api],
    servers: { uploads: address.uploads },
    headers: async () => ({
      authorization: `Bearer ${await token()}`,
      accept: 'application/vnd.github+json',
      'x-github-api-version': '2022-11-28',
    }),
    limits: limitsFor(address),
    explain,
    brokeDown: (message) => TIMED_OUT.test(message),
  };
}

function explain(body: Json): string | undefined {
  if (!isObject(body) || typeof body.message !== 'string') return undefined;
  // GitHub does not admit that a private thing exists.
  if (body.message === 'Not Found') return 'it is not there, or this credential may not see it';
  const details = Array.isArray(body.errors) ? body.errors.map(detail).filter(Boolean) : [];
  return details.length > 0 ? `${body.message}: ${details.join('; ')}` : body.message;
}

function detail(error: Json): string {
  if (!isObject(error)) return String(error);
  return String(error.message ?? [error.field, error.code].filter(Boolean).join(' ').replaceAll('_', ' '));
}

import { isIP } from 'node:net';
import { WritError } from '@writ/sdk';
import type { MiddlewareHandler } from 'hono';
import type { Env } from '../context.ts';
import type { ServeOptions } from '../options.ts';

/**
 * Keeps out other sites' pages: by Origin those that call across, and by Host those that have pointed their own name
 * at this address. A bare address is nobody else's name, so it is always welcome.
 */
export function checkOrigin({ host: bound, url }: ServeOptions): MiddlewareHandler<Env> {
  const names = new Set(['localhost', bound?.toLowerCase(), url && new URL(url).hostname]);
  return (c, next) => {
    const { host = '', origin } = c.env.incoming.headers;
    const name = URL.parse(`http://${host}`)?.hostname ?? '';
    if (!names.has(name) && !isIP(name.replace(/^\[|\]$/g, ''))) {
      throw new WritError('forbidden', `this server does not answer to the name "${host}"`, {
        hint: 'Give the address that people use: writ serve --url https://writ.example.com',
      });
    }
    if (origin !== undefined && origin !== url && URL.parse(origin)?.host !== host.toLowerCase())
      throw new WritError('forbidden', `pages from ${origin} may not call this server`);
    return next();
  };
}

import type { Provider, RestReply } from '@writ/engine-api';
import { serverProvider } from '@writ/forges';
import { isObject, type Json } from '@writ/kernel';
import { gitlab } from './api/api.ts';

/** GitLab.com and servers of one's own. */
export const gitlabProvider: Provider = serverProvider({
  name: 'gitlab',
  summary: 'Projects, issues, merge requests, releases and pipelines on GitLab',
  api: gitlab,
  login: {
    product: 'GitLab',
    // `glab` reads all three, and a token meant for a server of one's own must not go to gitlab.com.
    addresses: ['GITLAB_HOST', 'GITLAB_URI', 'GL_HOST'],
    defaultAddress: 'https://gitlab.com',
    token: 'GITLAB_TOKEN',
  },
  root: '/api/v4',
  classify: async (...request) => (await import('./routes/classify.ts')).classifyRequest(...request),
  endpoint: (token) => ({
    headers: async () => ({ authorization: `Bearer ${token}`, accept: 'application/json' }),
    limits: { concurrency: 8, pauseMs },
    explain,
  }),
});

/** The limits on single routes, such as that for comments, count by the minute and name no time. */
function pauseMs({ status, headers }: RestReply, now: number): number | undefined {
  if (status !== 429) return undefined;
  const reset = Number(headers['ratelimit-reset']);
  return reset > 0 ? Math.max(reset * 1000 - now, 0) + 1000 : 60_000;
}

/** A message is a text, a list of them, or lists by the name of the field at fault. */
function explain(body: Json): string | undefined {
  const message = isObject(body) ? body.message : undefined;
  if (Array.isArray(message)) return message.join('; ');
  if (isObject(message))
    return Object.entries(message)
      .map(([name, faults]) => `${name} ${[faults].flat().join(', ')}`)
      .join('; ');
  // GitLab does not admit that a private thing exists.
  return /^404 .*Not Found$/i.test(String(message)) ? 'it is not there, or this token may not see it' : undefined;
}

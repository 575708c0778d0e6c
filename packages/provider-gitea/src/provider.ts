import type { Provider } from '@writ/engine-api';
import { serverProvider } from '@writ/forges';
import { isObject, type Json } from '@writ/kernel';
import { gitea } from './api/api.ts';

/** Gitea and Forgejo. */
export const giteaProvider: Provider = serverProvider({
  name: 'gitea',
  summary: 'Repositories, issues, pull requests and releases on Gitea or Forgejo',
  api: gitea,
  login: { product: 'Gitea', addresses: ['GITEA_URL'], token: 'GITEA_TOKEN' },
  root: '/api/v1',
  catalogue: async () => (await import('./routes/catalogue.ts')).catalogue,
  classify: async (...request) => (await import('./routes/classify.ts')).classifyRequest(...request),
  endpoint: (token) => ({
    headers: async () => ({ authorization: `token ${token}`, accept: 'application/json' }),
    // Gitea sets no limit of its own, and is often a small server. A proxy's 429 is waited out as anywhere.
    limits: { concurrency: 8 },
    explain,
  }),
});

function explain(body: Json): string | undefined {
  if (!isObject(body) || typeof body.message !== 'string') return undefined;
  // Gitea does not admit that a private thing exists.
  if (/^(not found|The target couldn't be found\.)$/i.test(body.message))
    return 'it is not there, or this token may not see it';
  return [body.message, ...(Array.isArray(body.errors) ? body.errors : [])].filter(Boolean).join(': ');
}

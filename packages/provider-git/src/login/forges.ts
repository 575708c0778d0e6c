import { type Environment, type Forge, httpOrigin } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

interface Row {
  readonly product: string;
  /** The first that is set names the server. */
  readonly addresses: readonly [string, ...string[]];
  readonly defaultOrigin?: string;
  readonly token: string;
}

const ROWS: readonly Row[] = [
  { product: 'Gitea', addresses: ['GITEA_URL'], token: 'GITEA_TOKEN' },
  // `glab` reads all three, and a token meant for a server of one's own must not go to gitlab.com.
  {
    product: 'GitLab',
    addresses: ['GITLAB_HOST', 'GITLAB_URI', 'GL_HOST'],
    defaultOrigin: 'https://gitlab.com',
    token: 'GITLAB_TOKEN',
  },
];

export const FORGE_VARIABLES = ROWS.flatMap(({ addresses }) => addresses);

/** The forges that have no provider of their own. */
export const forges = ROWS.map(
  (row): Forge => ({
    origin: (env) => originOf(row, env),
    // Both take any name with a personal token. GitLab wants this one with an OAuth token.
    username: 'oauth2',
    tokenVariables: [row.token],
    setUp: (origin) => `for ${row.product}, ${row.addresses[0]}=${origin} and ${row.token}`,
    async connect(host) {
      const token = host.secret(row.token, tokenOf(row, host.env));
      return async () => token;
    },
  }),
);

function originOf({ addresses, defaultOrigin }: Row, env: Environment): string | undefined {
  const variable = addresses.find((name) => env[name]?.trim());
  if (!variable) return defaultOrigin;
  const address = env[variable]?.trim() ?? '';
  const origin = httpOrigin(address.includes('://') ? address : `https://${address}`);
  if (origin) return origin;
  throw new WritError('invalid', `${variable} is not a host name or an http or https address`, {
    hint: 'Write it like https://git.example.com.',
  });
}

function tokenOf({ product, token: variable }: Row, env: Environment): string {
  const token = env[variable]?.trim();
  if (!token) throw new WritError('credential_missing', `there is no ${product} token`, { hint: `Set ${variable}.` });
  if (!/[^!-~]/.test(token)) return token;
  throw new WritError('invalid', `${variable} holds a character that no token has`, {
    hint: 'Look for a space or line break inside it.',
  });
}

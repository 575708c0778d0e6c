import type { Operation, SecretFinder } from '@writ/engine-api';

/** The fields in which any route of the REST API takes or gives a credential. */
export const SECRET_FIELDS: Required<Pick<Operation, 'secretParams' | 'secretOutput'>> = {
  secretParams: [
    'secret',
    'config.secret',
    'config.token',
    'access_token',
    'credentials',
    'oidc_token',
    'vcs_password',
  ].flatMap((path) => [path, `body.${path}`]),
  secretOutput: ['token', 'encoded_jit_config', 'client_secret', 'webhook_secret', 'pem', 'secret', '*.secret'],
};

/** Tokens that GitHub creates for an app and its users. Their prefixes tell them from any other text. */
const CREATED_TOKEN = /\bgh[sur]_[\w.-]{35,}\w/g;
/** A runner's token has no prefix. A reply that `gh api` prints is known by its fields. */
const REPLY_FIELDS = [
  { field: 'token', beside: 'expires_at' },
  { field: 'encoded_jit_config', beside: 'runner' },
  ...['client_secret', 'webhook_secret', 'pem'].map((field) => ({ field, beside: 'node_id' })),
].map(({ field, beside }) => ({ field, beside, pattern: new RegExp(`"${field}":\\s*"([^"]+)"`, 'g') }));
const OPENING = new RegExp(`\\bgh[sur]_|"(${REPLY_FIELDS.map(({ field }) => field).join('|')})":`);

/** Finds created tokens where no operation of the provider's stands between: in what a program or a request gives. */
export const secretFinder: SecretFinder = {
  opening: OPENING,
  find(value) {
    if (typeof value !== 'string') {
      return REPLY_FIELDS.filter(({ field, beside }) => beside in value && typeof value[field] === 'string').map(
        ({ field }) => ({ name: field, value: String(value[field]) }),
      );
    }
    // Every text of every event comes here, and nearly all end here.
    if (!OPENING.test(value)) return [];
    const tokens = (value.match(CREATED_TOKEN) ?? []).map((token) => ({ name: 'token', value: token }));
    const fields = REPLY_FIELDS.filter(({ beside }) => value.includes(`"${beside}":`)).flatMap(({ field, pattern }) =>
      [...value.matchAll(pattern)].map(([, text = '']) => ({ name: field, value: text })),
    );
    return [...tokens, ...fields];
  },
};

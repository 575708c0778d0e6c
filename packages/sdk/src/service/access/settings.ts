import { isIssuerUrl } from '@writ/doctrine/internal';
import type { Environment } from '@writ/engine-api';
import { WritError } from '@writ/kernel';

export type IssuerSettings = {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly scopes: string | undefined;
  readonly groupsClaim: string;
};

const NEEDED = ['WRIT_OIDC_ISSUER', 'WRIT_OIDC_CLIENT_ID', 'WRIT_OIDC_CLIENT_SECRET'];

/** Where people sign in, if anywhere. It comes from the environment, since a project never names where a secret goes. */
export function issuerSettings(env: Environment): IssuerSettings | undefined {
  const unset = NEEDED.filter((name) => !env[name]);
  if (unset.length === NEEDED.length) return undefined;
  if (unset.length > 0) {
    throw new WritError('invalid', `signing in also needs ${unset.join(' and ')}`, {
      hint: `Set all of ${NEEDED.join(', ')}, or none.`,
    });
  }
  const [issuer = '', clientId = '', clientSecret = ''] = NEEDED.map((name) => env[name]);
  // Given a document's own address, the library would not check whose it is.
  if (!isIssuerUrl(issuer) || issuer.includes('/.well-known/')) {
    throw new WritError('invalid', 'WRIT_OIDC_ISSUER is not the https URL of an issuer', {
      hint: 'Write what comes before /.well-known/openid-configuration, such as https://login.example.com.',
    });
  }
  const [scopes, groupsClaim] = [env.WRIT_OIDC_SCOPES || undefined, env.WRIT_OIDC_GROUPS_CLAIM || 'groups'];
  return { issuer, clientId, clientSecret, scopes, groupsClaim };
}

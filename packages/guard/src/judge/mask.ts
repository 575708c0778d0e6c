import type { Environment } from '@writ/engine-api';
import { createSecrets, mapStrings } from '@writ/kernel';
import type { Terms } from '../disk/memo.ts';

const SECRET_NAME = /TOKEN|SECRET|PASSWORD|_KEY$/i;
/** A shorter value under such a name is more likely a setting. */
const SHORTEST = 8;
const WRITTEN_LOGIN =
  /(:\/\/[^\s/:@]*:)[^\s/@]+(?=@)|((?:authorization|private-token|x-api-key): *(?:\w+ +)?)[^\s'"$]+/gi;

/** Hides the secrets that variables hold, and the logins that a line spells out in a URL or a header. */
export function maskFor(terms: Terms, env: Environment): <T>(value: T) => T {
  const declared = Object.values(terms.secrets).flatMap((source) => ('env' in source ? source.env : []));
  const secrets = createSecrets();
  for (const [name, value = ''] of Object.entries(env))
    if (value && (declared.includes(name) || (SECRET_NAME.test(name) && value.length >= SHORTEST)))
      secrets.add(`$${name}`, value);
  return (value) => mapStrings(secrets.mask(value), (text) => text.replace(WRITTEN_LOGIN, '$1$2[secret]'));
}

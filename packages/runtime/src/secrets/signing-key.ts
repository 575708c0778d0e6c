import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { decode } from '@writ/doctrine';
import type { Environment } from '@writ/engine-api';
import { toErrorData, WritError } from '@writ/kernel';
import type { Parts } from '../model/parts.ts';
import { keyFile } from './key-file.ts';

/** It holds a private key as PEM, or the path of one. */
export const SIGNING_KEY_VARIABLE = 'WRIT_SIGNING_KEY';

export function namedKeyFile({ [SIGNING_KEY_VARIABLE]: given }: Environment): [string] | [] {
  return given && !given.includes('PRIVATE KEY') ? [resolve(given)] : [];
}

/** The Ed25519 key that signs receipts and exports. Only for Writ's own packages. */
export async function signingKey({ env, home }: Pick<Parts, 'env' | 'home'>): Promise<KeyObject> {
  const [given, own, [named]] = [env[SIGNING_KEY_VARIABLE], join(home, 'signing.key'), namedKeyFile(env)];
  try {
    const key = createPrivateKey(named ? decode(await readFile(named), named) : given || (await keyFile(own, newKey)));
    if (key.asymmetricKeyType !== 'ed25519') throw new Error(`its type is ${key.asymmetricKeyType}`);
    return key;
  } catch (cause) {
    // The variable's value is never quoted, since it may be a key that was pasted wrongly.
    const why = (cause as { code?: string }).code ?? toErrorData(cause).message;
    throw new WritError('invalid', `${given ? SIGNING_KEY_VARIABLE : own} gives no Ed25519 private key (${why})`, {
      hint: 'It must be PEM with no password, as from: openssl genpkey -algorithm ed25519 -out signing.key',
    });
  }
}

const newKey = () => generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();

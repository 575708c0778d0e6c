import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { Journal, Store } from '@writ/engine-api';
import { toErrorData, WritError } from '@writ/kernel';
import type { Learned, LearnedSecret } from '../model/credentials.ts';
import type { Parts } from '../model/parts.ts';
import { KEY_VARIABLE, vaultKey } from './vault-key.ts';

/** Some of one run's secrets, as stored. Once the run can no longer go on, only their names stay. */
type Deposit = { readonly names: readonly string[]; readonly encrypted?: Encrypted };
type Encrypted = { readonly iv: string; readonly data: string; readonly tag: string };

const COLLECTION = 'secrets';
const CIPHER = 'aes-256-gcm';

/**
 * Gives a run back the secrets that its earlier owners learned, and returns a journal that stores each new one,
 * encrypted and outside the journal, before any event that refers to it.
 */
export async function withVault(
  journal: Journal,
  parts: Parts,
  run: string,
  { learned }: { readonly learned: Learned },
): Promise<Journal> {
  const store = await parts.store();
  let saved = 0;
  for (const { value } of await depositsOf(store, run)) {
    const secrets = value.encrypted
      ? decrypt(value.encrypted, await vaultKey(parts), run)
      : value.names.map((name) => ({ name, value: `[secret ${name}]` }));
    secrets.forEach(learned.restore);
    saved += secrets.length;
  }

  async function save(): Promise<void> {
    const secrets = learned.all.slice(saved);
    const encrypted = encrypt(secrets, await vaultKey(parts), run);
    await store.records(COLLECTION).put(`${run}/${String(saved).padStart(8, '0')}`, {
      names: secrets.map(({ name }) => name),
      encrypted,
    });
    saved += secrets.length;
  }

  return {
    predecessorDead: journal.predecessorDead,
    release: () => journal.release(),
    async append(batch) {
      if (learned.all.length > saved) await save().catch(notSaved);
      await journal.append(batch);
      // A failed run can still be resumed.
      const isOver = batch.summary?.status === 'succeeded' || batch.summary?.status === 'cancelled';
      if (isOver && saved > 0) await forgetSecrets(store, run);
    },
  };
}

/** For a run that can no longer go on. */
export async function forgetSecrets(store: Store, run: string): Promise<void> {
  for (const { key, value } of await depositsOf(store, run))
    await store.records(COLLECTION).put(key, { names: value.names });
}

const depositsOf = async (store: Store, run: string) =>
  (await store.records(COLLECTION).list(`${run}/`)) as { key: string; value: Deposit }[];

function notSaved(cause: unknown): never {
  throw new WritError('store_failed', `the run's secrets cannot be stored: ${toErrorData(cause).message}`, { cause });
}

function encrypt(secrets: readonly LearnedSecret[], key: Buffer, run: string): Encrypted {
  const iv = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, iv).setAAD(Buffer.from(run));
  const data = Buffer.concat([cipher.update(JSON.stringify(secrets)), cipher.final()]);
  return { iv: iv.toString('base64'), data: data.toString('base64'), tag: cipher.getAuthTag().toString('base64') };
}

function decrypt({ iv, data, tag }: Encrypted, key: Buffer, run: string): LearnedSecret[] {
  try {
    const decipher = createDecipheriv(CIPHER, key, Buffer.from(iv, 'base64'), { authTagLength: 16 });
    decipher.setAAD(Buffer.from(run)).setAuthTag(Buffer.from(tag, 'base64'));
    return JSON.parse(Buffer.concat([decipher.update(data, 'base64'), decipher.final()]).toString());
  } catch (cause) {
    throw new WritError('secret_missing', `the run ${run} keeps its secrets under another key`, {
      hint: `Set ${KEY_VARIABLE} as it was when the run started or, if it was not set, put back secrets.key in Writ's home.`,
      cause,
    });
  }
}

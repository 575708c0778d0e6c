import { randomInt } from 'node:crypto';
import pg from 'pg';
import { type Database, storeFailure } from './database.ts';

/** A sign of life: an advisory lock, which the server drops with this process's connection. It proves no death. */
interface Presence {
  /** Takes the lock if it is not held, and returns its key. */
  session(): Promise<number>;
  close(): Promise<void>;
}

const RECONNECT_MS = 250;

export function createPresence({ config }: Database): Presence {
  const key = randomInt(2 ** 48 - 1);
  let held: Promise<pg.Client> | undefined;
  let closed = false;

  async function connect(): Promise<pg.Client> {
    const client = new pg.Client(config);
    client.on('error', () => {});
    try {
      await client.connect();
      await client.query('SELECT pg_advisory_lock($1)', [key]);
      return client.once('end', lost);
    } catch (error) {
      await client.end();
      lost();
      throw storeFailure(error);
    }
  }

  function lost(): void {
    held = undefined;
    setTimeout(() => closed || session().catch(() => {}), RECONNECT_MS).unref();
  }

  async function session(): Promise<number> {
    held ??= connect();
    await held;
    return key;
  }

  return {
    session,
    async close() {
      closed = true;
      await (await held?.catch(() => undefined))?.end();
    },
  };
}

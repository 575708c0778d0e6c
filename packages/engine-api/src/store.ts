import type { Json, JsonObject } from '@writ/kernel';
import type { Actor, RunStatus } from './plan.ts';
import type { SearchIndex } from './search-index.ts';

/** Keeps journals, the ledger that chains them, and what processes must tell each other. It reads no event. */
export interface Store {
  /** Becomes the one owner of a new run. The run exists from its first append. */
  create(run: string): Promise<Journal>;
  /** Becomes the one owner of an existing run, or returns undefined while another owner is alive. */
  claim(run: string): Promise<Journal | undefined>;
  /** A run's entries in order, after the one numbered `after`. */
  entries(run: string, page?: Page): Promise<Entry[]>;
  blob(hash: string): Promise<string | undefined>;
  /**
   * The same without waiting, also once the store is closed. With it, a run reads its large outputs as it needs them,
   * and without it holds them in memory.
   */
  blobNow?(hash: string): string | undefined;
  /** Newest first. A run stored as `running` whose owner is dead reads `interrupted`. */
  runs(query?: RunQuery): Promise<RunSummary[]>;
  /** Each entry's body is a `LedgerLine` as JSON. */
  ledger(page?: Page): Promise<Entry[]>;
  /** Leaves a message for the run's present or next owner, and returns its number. */
  post(run: string, message: JsonObject): Promise<number>;
  /** The messages that no owner has dealt with yet, oldest first. */
  inbox(run: string): Promise<Message[]>;
  /** Joins the queue for a named lock, if not yet in it, and returns the ticket at its head. */
  takeTurn(lock: string, ticket: Ticket): Promise<Ticket>;
  /** Leaves that queue. A run that has ended or is interrupted has left every queue. */
  leaveTurn(lock: string, ticket: Ticket): Promise<void>;
  /**
   * The run at the head of each queue, with the number of its ticket. Without it, a server keeps every queued run in
   * memory, and each asks for itself.
   */
  queueHeads?(): Promise<{ readonly run: string; readonly ticket: number }[]>;
  /** Small facts beside the journals, such as access tokens and webhook deliveries. */
  records(collection: string): Records;
  /** The damage that only the store can see: a corrupt file, or entries and blobs that belong to no run. */
  check(): Promise<string[]>;
  /** Without it, the record cannot be searched. */
  readonly index?: SearchIndex;
  /**
   * Deletes these blobs and frees their space, except those that an entry names as a `"hash"`, even one that is being
   * appended. The entries of the runs in `ignoring` do not count. Without it, runs cannot be pruned.
   */
  dropBlobs?(request: BlobDrop): Promise<{ readonly values: number; readonly bytes: number }>;
  close(): Promise<void>;
}

/** The right to append to one run. */
export interface Journal {
  /** The earlier owner is known to be dead, so none of its writes can still leave. */
  readonly predecessorDead: boolean;
  /**
   * How many entries the run is known to have had, by a count kept apart from them. It covers every batch with `sync`.
   * A run that now has fewer may have lost a write's intent, and is not resumed.
   */
  readonly knownLength?: number;
  /** Stores all of the batch or none of it. Throws `store_failed`, after which the journal takes no more. */
  append(batch: Batch): Promise<void>;
  release(): Promise<void>;
}

export interface Batch {
  /** Stored as they are, each hashed with `chainHash` onto the one before. The first follows the run's id. */
  readonly bodies: readonly string[];
  /** Large values by their SHA-256, each stored once. */
  readonly blobs?: ReadonlyMap<string, string>;
  /** Returns only once the batch would survive a power cut. Otherwise it survives the death of the process. */
  readonly sync?: boolean;
  /** The run's row in the list, if it has changed. The first batch has one. */
  readonly summary?: RunSummary;
  /** Adds a line to the ledger for the last of `bodies`. */
  readonly ledger?: LedgerLine['kind'];
  /** Removes these messages from the inbox. */
  readonly dealtWith?: readonly number[];
}

export type BlobDrop = {
  readonly hashes: readonly string[];
  readonly ignoring: readonly string[];
  /** Only counts. */
  readonly dryRun?: boolean | undefined;
};

/** A link of a hash chain. `seq` counts from 1. */
export type Entry = { readonly seq: number; readonly body: string; readonly hash: string };
export type Page = { readonly after?: number; readonly limit?: number };
export type Message = { readonly id: number; readonly body: JsonObject };
export type Ticket = { readonly run: string; readonly step: string };

/** Binds a run's chain, as far as entry `seq`, into the chain of all runs. */
export type LedgerLine = {
  readonly run: string;
  readonly kind: 'started' | 'waiting' | 'ended';
  readonly seq: number;
  readonly hash: string;
};

export type RunSummary = {
  readonly id: string;
  readonly capability: string;
  readonly project: string;
  readonly actor: Actor;
  readonly status: RunStatus;
  /** Milliseconds since 1970. */
  readonly startedAt: number;
  readonly endedAt?: number;
  /** When a waiting run next has something to do by itself. */
  readonly wakeAt?: number;
};

export interface RunQuery {
  readonly idPrefix?: string;
  readonly project?: string;
  readonly capability?: string;
  readonly status?: readonly RunStatus[];
  /** Leaves out the waiting runs that have no `wakeAt`, or a later one. It only saves work, so a store may ignore it. */
  readonly dueBy?: number;
  /** Only runs that were stored before the run with this id. */
  readonly before?: string;
  readonly limit?: number;
  /** The guard's entries are left out, unless this is set or `capability` is `GUARD_ENTRY`. */
  readonly withGuard?: boolean;
}

/** An entry of the guard is stored and chained like a run, under this name, which no capability can have. */
export const GUARD_ENTRY = '/guard';

export interface Records {
  get(key: string): Promise<Json | undefined>;
  put(key: string, value: Json): Promise<void>;
  /** Stores the value only if the key is new, and returns the value that the key has afterwards. */
  putIfAbsent(key: string, value: Json): Promise<Json>;
  delete(key: string): Promise<void>;
  /** In the order of their keys. */
  list(prefix?: string): Promise<{ readonly key: string; readonly value: Json }[]>;
}

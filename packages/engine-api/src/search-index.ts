/**
 * Rows that can be found by their terms. They are a copy of what the journals say, and can always be made again.
 * Keys are ASCII, and sort by time.
 */
export interface SearchIndex {
  /** How far each of these chains has been read. One that has not been read is left out. */
  progress(chains: readonly string[]): Promise<ReadonlyMap<string, number>>;
  /** Stores all of it or none. A row never replaces one of a later version, and progress never goes back. */
  save(rows: readonly IndexRow[], progress: ReadonlyMap<string, number>): Promise<void>;
  /** Some of the stored terms that fit a pattern, in which `*` stands for any text. */
  terms(pattern: string, limit: number): Promise<string[]>;
  /** The keys that have ever had any of these terms, or with undefined all keys. Greatest first. */
  keys(terms: readonly string[] | undefined, range: KeyRange): Promise<string[]>;
  /** Greatest key first. A withdrawn row is left out. */
  rows(keys: readonly string[]): Promise<{ readonly key: string; readonly body: string }[]>;
  clear(): Promise<void>;
}

export type IndexRow = {
  readonly key: string;
  readonly version: number;
  /** Null withdraws the row. */
  readonly body: string | null;
  /** Each is short, and holds no NUL. */
  readonly terms: readonly string[];
};

/** `from` is within it, and `below` is not. */
export type KeyRange = { readonly from: string; readonly below: string; readonly limit: number };

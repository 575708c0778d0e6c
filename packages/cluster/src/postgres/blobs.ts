import type { BlobDrop } from '@writ/engine-api';
import type { Database } from './database.ts';

export const DROP_BLOBS = `
  -- The lock waits for the appends that are under way. One that comes later stores its blobs again.
  CREATE FUNCTION writ.drop_blobs(_hashes text[], _ignoring text[], _dry boolean)
  RETURNS TABLE ("values" bigint, bytes bigint) LANGUAGE plpgsql AS $$
  BEGIN
    IF NOT EXISTS (SELECT FROM writ.blobs WHERE hash = ANY (_hashes)) THEN RETURN; END IF;
    IF NOT _dry THEN LOCK TABLE writ.blobs IN SHARE ROW EXCLUSIVE MODE; END IF;
    RETURN QUERY
      WITH unused AS (
        SELECT unnest(_hashes) AS hash
        EXCEPT SELECT named[1] FROM writ.entries, regexp_matches(body, '"hash":"([0-9a-f]{64})"', 'g') AS named
        WHERE strpos(body, '"hash":"') > 0 AND NOT EXISTS (SELECT FROM unnest(_ignoring) AS id WHERE id = run)),
      dropped AS (DELETE FROM writ.blobs WHERE NOT _dry AND hash IN (SELECT hash FROM unused))
      SELECT count(*), coalesce(sum(octet_length(blobs.bytes)), 0) FROM writ.blobs JOIN unused USING (hash);
  END $$;`;

/** PostgreSQL's own vacuuming makes the space free for new rows. */
export async function dropBlobs(db: Database, { hashes, ignoring, dryRun = false }: BlobDrop) {
  const sql = 'SELECT * FROM writ.drop_blobs($1, $2, $3)';
  const [dropped] = await db.query<{ values: number; bytes: number }>(sql, hashes, ignoring, dryRun);
  return dropped ?? { values: 0, bytes: 0 };
}

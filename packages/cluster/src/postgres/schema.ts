/** The first advisory-lock key of each thing that takes turns. The two-key form never meets a session's one key. */
export const LOCKS = { migration: 0x77726900, ledger: 0x77726901, tickets: 0x77726902, owners: 0x77726903 } as const;

export const TABLES = `
  CREATE TABLE writ.runs (
    seq bigserial PRIMARY KEY, id text COLLATE "C" NOT NULL UNIQUE, capability text NOT NULL, project text NOT NULL,
    actor text NOT NULL, status text NOT NULL, started_at bigint NOT NULL, ended_at bigint, wake_at bigint);
  CREATE INDEX ON writ.runs (status, seq);
  CREATE INDEX ON writ.runs (project, seq);
  CREATE INDEX ON writ.runs (capability, seq);
  CREATE TABLE writ.entries (run text, seq bigint, body text NOT NULL, hash text NOT NULL, PRIMARY KEY (run, seq));
  CREATE TABLE writ.blobs (hash text PRIMARY KEY, bytes bytea NOT NULL);
  CREATE TABLE writ.ledger (seq bigint PRIMARY KEY, body text NOT NULL, hash text NOT NULL);
  CREATE TABLE writ.messages (id bigserial PRIMARY KEY, run text NOT NULL, body text NOT NULL);
  CREATE INDEX ON writ.messages (run);
  CREATE TABLE writ.tickets (seq bigserial PRIMARY KEY, lock text NOT NULL, run text NOT NULL, step text NOT NULL);
  CREATE INDEX ON writ.tickets USING hash (lock);
  CREATE INDEX ON writ.tickets (run);
  CREATE TABLE writ.records (collection text, key text COLLATE "C", value text NOT NULL, PRIMARY KEY (collection, key));

  -- A row for each owner that has not let go. One that was displaced can append nothing, but may still be alive.
  CREATE TABLE writ.owners (
    epoch bigserial PRIMARY KEY, run text NOT NULL, token text NOT NULL, session bigint NOT NULL,
    displaced boolean NOT NULL DEFAULT false);
  CREATE INDEX ON writ.owners (run);

  -- The runs that were handed to the workers. Requests for a turn are counted: each is asked, then signalled to
  -- Temporal, then taken by a worker, and served when that turn is over. "attempt" orders the workers that took it.
  CREATE TABLE writ.handovers (
    run text PRIMARY KEY, orders text NOT NULL, refusal text, attempt bigint NOT NULL DEFAULT 0,
    asked bigint NOT NULL DEFAULT 1, signalled bigint NOT NULL DEFAULT 0,
    taken bigint NOT NULL DEFAULT 0, served bigint NOT NULL DEFAULT 0, relay_at timestamptz NOT NULL);
  CREATE INDEX ON writ.handovers (run) WHERE asked > signalled;`;

export const FUNCTIONS = `
  CREATE FUNCTION writ.is_owned(_run text) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT coalesce(bool_or(NOT pg_try_advisory_xact_lock_shared(session)), false)
    FROM writ.owners WHERE run = _run AND NOT displaced $$;

  -- Between two workers a run has no owner, and yet it is not interrupted: Temporal will find it another.
  CREATE FUNCTION writ.status_of(_run text, _stored text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT CASE
      WHEN _stored NOT IN ('running', 'interrupted') THEN _stored
      WHEN EXISTS (SELECT FROM writ.handovers WHERE run = _run AND refusal IS NULL) THEN 'running'
      WHEN _stored = 'running' AND writ.is_owned(_run) THEN 'running'
      ELSE 'interrupted' END $$;

  CREATE FUNCTION writ.keeps_place(_run text) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT writ.status_of(_run, coalesce((SELECT status FROM writ.runs WHERE id = _run), 'running'))
      IN ('running', 'waiting') $$;

  -- Leaves one queue, or with nulls every queue, and asks for a turn for whoever is at the head afterwards.
  CREATE FUNCTION writ.leave(_run text, _lock text, _step text) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE freed text[];
  BEGIN
    IF NOT EXISTS (SELECT FROM writ.tickets WHERE run = _run) THEN RETURN; END IF;
    PERFORM pg_advisory_xact_lock(${LOCKS.tickets}, 0);
    WITH gone AS (
      DELETE FROM writ.tickets WHERE run = _run AND (_lock IS NULL OR (lock = _lock AND step = _step)) RETURNING lock)
    SELECT array_agg(lock) INTO freed FROM gone;
    UPDATE writ.handovers SET asked = asked + 1, relay_at = now() WHERE run IN (
      SELECT DISTINCT ON (lock) run FROM writ.tickets WHERE lock = ANY (freed) ORDER BY lock, seq);
  END $$;

  CREATE FUNCTION writ.take_turn(_run text, _lock text, _step text) RETURNS writ.tickets LANGUAGE plpgsql AS $$
  DECLARE head writ.tickets;
  BEGIN
    PERFORM pg_advisory_xact_lock(${LOCKS.tickets}, 0);
    INSERT INTO writ.tickets (lock, run, step) SELECT _lock, _run, _step
    WHERE NOT EXISTS (SELECT FROM writ.tickets WHERE run = _run AND lock = _lock AND step = _step);
    LOOP
      SELECT * INTO head FROM writ.tickets WHERE lock = _lock ORDER BY seq LIMIT 1;
      IF head.run = _run OR writ.keeps_place(head.run) THEN RETURN head; END IF;
      PERFORM writ.leave(head.run, NULL, NULL);
    END LOOP;
  END $$;

  -- With _attempt, it succeeds only for the latest worker to take the run. Only with _force is a live owner displaced.
  CREATE FUNCTION writ.own(_run text, _new boolean, _token text, _session bigint, _attempt bigint, _force boolean)
  RETURNS TABLE (epoch bigint, alone boolean, seq bigint, hash text) LANGUAGE plpgsql AS $$
  #variable_conflict use_column
  BEGIN
    PERFORM pg_advisory_xact_lock(${LOCKS.owners}, hashtext(_run));
    IF NOT EXISTS (SELECT FROM writ.owners WHERE run = _run AND token = _token) THEN
      IF _new = EXISTS (SELECT FROM writ.runs WHERE id = _run) THEN RETURN; END IF;
      IF _attempt < (SELECT attempt FROM writ.handovers WHERE run = _run) THEN RETURN; END IF;
      IF NOT _force AND writ.is_owned(_run) THEN RETURN; END IF;
      UPDATE writ.owners SET displaced = true WHERE run = _run;
      IF NOT writ.keeps_place(_run) THEN PERFORM writ.leave(_run, NULL, NULL); END IF;
      INSERT INTO writ.owners (run, token, session) VALUES (_run, _token, _session);
    END IF;
    RETURN QUERY
      SELECT epoch, NOT EXISTS (SELECT FROM writ.owners WHERE run = _run AND displaced),
        coalesce(last.seq, 0), coalesce(last.hash, _run)
      FROM writ.owners
      LEFT JOIN (SELECT seq, hash FROM writ.entries WHERE run = _run ORDER BY seq DESC LIMIT 1) last ON true
      WHERE run = _run AND token = _token;
  END $$;

  -- False if the owner was displaced. The share lock makes a takeover wait for an append that is under way.
  CREATE FUNCTION writ.append(
    _run text, _epoch bigint, _after bigint, _bodies text[], _hashes text[], _blob_hashes text[], _blobs bytea[],
    _dealt_with bigint[], _summary json, _line text) RETURNS boolean LANGUAGE plpgsql AS $$
  DECLARE last writ.ledger;
  BEGIN
    PERFORM FROM writ.owners WHERE epoch = _epoch AND NOT displaced FOR SHARE;
    IF NOT FOUND THEN RETURN false; END IF;
    -- The batch was stored before, and only the reply was lost.
    IF EXISTS (SELECT FROM writ.entries WHERE run = _run AND seq = _after + 1 AND hash = _hashes[1]) THEN
      RETURN true;
    END IF;
    IF _after > 0 AND NOT EXISTS (SELECT FROM writ.entries WHERE run = _run AND seq = _after) THEN
      RAISE 'it has lost event % of run %', _after, _run;
    END IF;
    INSERT INTO writ.entries
    SELECT _run, _after + n, body, hash FROM unnest(_bodies, _hashes) WITH ORDINALITY AS batch (body, hash, n);
    INSERT INTO writ.blobs SELECT * FROM unnest(_blob_hashes, _blobs) ORDER BY 1 ON CONFLICT DO NOTHING;
    DELETE FROM writ.messages WHERE run = _run AND id = ANY (_dealt_with);
    IF _summary IS NOT NULL THEN
      INSERT INTO writ.runs (id, capability, project, actor, status, started_at, ended_at, wake_at)
      SELECT _run, * FROM json_to_record(_summary) AS summary (
        capability text, project text, actor text, status text, "startedAt" bigint, "endedAt" bigint, "wakeAt" bigint)
      ON CONFLICT (id) DO UPDATE SET (capability, project, actor, status, started_at, ended_at, wake_at) = (
        excluded.capability, excluded.project, excluded.actor, excluded.status,
        excluded.started_at, excluded.ended_at, excluded.wake_at);
      IF _summary->>'status' <> 'running' AND NOT writ.keeps_place(_run) THEN PERFORM writ.leave(_run, NULL, NULL); END IF;
    END IF;
    IF _line IS NOT NULL THEN
      PERFORM pg_advisory_xact_lock(${LOCKS.ledger}, 0);
      SELECT * INTO last FROM writ.ledger ORDER BY seq DESC LIMIT 1;
      INSERT INTO writ.ledger VALUES (coalesce(last.seq, 0) + 1, _line,
        encode(sha256(convert_to(coalesce(last.hash, '') || chr(10) || _line, 'UTF8')), 'hex'));
    END IF;
    RETURN true;
  END $$;`;

import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { loopback } from '@writ/testbed';
import { expect, test } from 'vitest';
import { last, site } from './site.ts';

const DAMAGED = { code: 'journal_invalid', message: expect.stringContaining('is damaged') };
const FIRST_INTENT = `(SELECT min(seq) FROM entries WHERE body ->> 'type' = 'action.began')`;
const LAST_INTENT = FIRST_INTENT.replace('min', 'max');

/** A run that was cut off after three writes, with the outcome of the last one unrecorded. */
async function cutOff() {
  const { url, requests } = await loopback(() => ({ status: 201 }));
  const place = site();
  const posts = [1, 2, 3].map((n) => `{provider: http, args: "post ${url}/${n}", with: {body: ${'x'.repeat(6000)}}}`);
  const dying = place.failingAt(({ type }) => type === 'action.ended' && requests.length === 3);
  const { data } = await dying.run({ text: `steps: [${posts}]` });
  expect([data.status, requests.length]).toEqual(['interrupted', 3]);
  return { ...place, requests, run: data.id };
}

function change({ WRIT_HOME }, sql) {
  const database = new DatabaseSync(join(WRIT_HOME, 'writ.db'));
  expect(database.prepare(sql).run().changes).toBeGreaterThan(0);
  database.close();
}

test.each([
  ['a row deleted from the middle', `DELETE FROM entries WHERE seq = ${FIRST_INTENT}`],
  ['its last intent deleted', `DELETE FROM entries WHERE seq >= ${LAST_INTENT}`],
  ['all its writes deleted', `DELETE FROM entries WHERE seq >= ${FIRST_INTENT}`],
  ['a changed intent', `UPDATE entries SET body = replace(body, '"key":"', '"key":"0') WHERE seq = ${LAST_INTENT}`],
  ['a changed plan', "UPDATE blobs SET text = replace(text, '/3', '/1')"],
])('a run with %s is refused, and repeats no write', async (_, sql) => {
  const { writ, env, requests } = await cutOff();
  change(env, sql);
  for (const move of [writ.resume, writ.resume, writ.cancel]) expect((await move(last)).error).toMatchObject(DAMAGED);
  expect((await writ.audit.verify()).error.code).toBe('audit_failed');
  expect(requests).toHaveLength(3);
});

test('no write is repeated, whichever commit in the write-ahead log has a flipped bit', async () => {
  const { dir, env, requests, run } = await cutOff();
  const log = readFileSync(join(env.WRIT_HOME, 'writ.db-wal'));
  // After a header of 32 bytes, each frame has 24 of its own and a page. Its second word is set if it ends a commit.
  const frameSize = 24 + log.readUInt32BE(8);
  const frames = Array.from({ length: (log.length - 32) / frameSize }, (_, index) => 32 + index * frameSize);
  const outcomes = new Set();
  for (const frame of frames.filter((start) => log.readUInt32BE(start + 4) > 0)) {
    // The store is still open, so a copy of its files is what a kill would leave.
    const copy = site(dir);
    cpSync(env.WRIT_HOME, copy.env.WRIT_HOME, { recursive: true });
    const flipped = Buffer.from(log);
    flipped[frame + 100] ^= 1;
    writeFileSync(join(copy.env.WRIT_HOME, 'writ.db-wal'), flipped);

    const { error } = await copy.writ.resume({ run });
    expect(requests).toHaveLength(3);
    expect((await copy.writ.audit.verify()).ok).toBe(error.code === 'waiting');
    outcomes.add(error.code);
  }
  // The whole run is lost, some of its intents are, or only what came after the last one.
  expect([...outcomes]).toEqual(['invalid', 'journal_invalid', 'waiting']);
});

test('a waiting run that has only the ledger to count its events is refused too, and gives up its lock', async () => {
  const { writ, env, read } = site();
  const text = 'lock: deploy\nsteps: [{approve: First?}, {script: echo sent >> log}, {approve: Second?}]';
  await writ.run({ text });
  const { data } = await writ.approve(last);
  rmSync(join(env.WRIT_HOME, 'lengths', `${data.id}.length`));
  change(env, `DELETE FROM entries WHERE seq >= (SELECT seq FROM entries WHERE body ->> 'type' = 'run.resumed')`);

  for (const move of [writ.approve, writ.resume]) expect((await move({ run: data.id })).error).toMatchObject(DAMAGED);
  expect(read('log')).toBe('sent\n');
  expect((await writ.run({ text }, { sitOutMs: 0 })).data.waiting).toMatchObject([{ message: 'First?' }]);
});

test('an idempotency key whose run is lost does not start it again', async () => {
  const { writ, env, read } = site();
  const request = { text: 'steps: [{script: echo sent >> log}]', idempotencyKey: 'delivery-1' };
  await writ.run(request);
  for (const table of ['entries', 'runs', 'ledger']) change(env, `DELETE FROM ${table}`);

  expect((await writ.run(request)).error.code).toBe('journal_invalid');
  expect(read('log')).toBe('sent\n');
});

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

/** Three runs, the second with a large value, and a way to change the store behind Writ's back. */
async function history() {
  const { writ, run, env } = project({ big: 'x'.repeat(20_000) });
  const ids = [];
  for (const step of ['{set: {word: apple}}', '{provider: files, args: read big}', '{set: {word: cherry}}']) {
    ids.push((await run(`steps: [${step}]`)).data.id);
  }
  const { data } = await writ.audit.verify();
  const tamper = (sql) => {
    const database = new DatabaseSync(join(env.WRIT_HOME, 'writ.db'), { enableForeignKeyConstraints: false });
    database.exec(sql);
    database.close();
  };
  return { writ, ids, report: data, tamper, home: env.WRIT_HOME };
}

const removeRun = (id) => `DELETE FROM entries WHERE run = '${id}'; DELETE FROM runs WHERE id = '${id}';`;

test.each([
  ['one byte of an event', () => "UPDATE entries SET body = replace(body, 'apple', 'apply')"],
  ['one byte of a large value', () => "UPDATE blobs SET text = replace(text, 'x\"', 'y\"')"],
  ['one byte of the ledger', () => "UPDATE ledger SET body = replace(body, 'ended', 'Ended') WHERE seq = 2"],
  ["a run's listed status", () => "UPDATE runs SET status = 'failed'"],
  ['a removed event', () => 'DELETE FROM entries WHERE seq = 3'],
  ["a run's cut tail", () => 'DELETE FROM entries WHERE seq > 4'],
  ['a removed run', ([, id]) => removeRun(id)],
  ['a run removed with its ledger lines', ([, id]) => `${removeRun(id)} DELETE FROM ledger WHERE body LIKE '%${id}%'`],
])('verify notices %s', async (_, change) => {
  const { writ, ids, report, tamper } = await history();
  expect(report).toMatchObject({ runs: 3, problems: [] });
  tamper(change(ids));
  expect(await writ.audit.verify()).toMatchObject({ ok: false, error: { code: 'audit_failed' } });
});

test('a cut ledger shows only against a head kept elsewhere', async () => {
  const { writ, ids, report, tamper, home } = await history();
  expect((await writ.audit.verify({ head: report.head })).ok).toBe(true);
  tamper(`${removeRun(ids[2])} DELETE FROM ledger WHERE body LIKE '%${ids[2]}%'`);
  expect((await writ.audit.verify()).error.message).toContain(`run ${ids[2]} has 0 events`);
  rmSync(join(home, 'lengths', `${ids[2]}.length`));
  expect((await writ.audit.verify()).ok).toBe(true);
  expect((await writ.audit.verify({ head: report.head })).error.message).toContain('does not hold the head');
});

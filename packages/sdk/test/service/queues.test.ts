import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@writ/testbed';
import { expect, test } from 'vitest';
import { project } from '../project.ts';

const PATIENT = { timeout: 50_000, interval: 20 };
const job = (name, first = '') => `lock: one\nsteps: [${first}{provider: files, args: append log ${name}}]`;

async function queue(names) {
  const world = project({ 'writ.yaml': '{}' });
  const service = (await world.writ.service()).writ;
  const holder = (await service.run({ text: job('-', '{approve: Go?}, ') })).data.id;
  const ids = [];
  for (const name of names) ids.push((await service.run({ text: job(name) }, { detach: true })).data.id);
  const count = (status) => async () => (await world.writ.runs({ status: [status], limit: 100 })).data.runs.length;
  await expect.poll(count('waiting'), PATIENT).toBe(names.length + 1);
  return { ...world, service, holder, ids, count };
}

test('queued runs hold no descriptor, keep their order over a restart, and are each woken once', async () => {
  const { writ, env, service, holder, ids, count, read } = await queue([...'abcdef']);
  // An owner keeps one file open there.
  await expect.poll(() => readdirSync(join(env.WRIT_HOME, 'owners')), PATIENT).toEqual([]);
  await service.close();

  await writ.service();
  expect((await writ.cancel({ run: ids[2] })).data.status).toBe('cancelled');
  await writ.approve({ run: holder });
  await expect.poll(count('succeeded'), PATIENT).toBe(6);
  expect(read('log')).toBe('-abdef');
  const events = await Array.fromAsync(writ.events({ run: ids[5] }));
  expect(events.filter(({ type }) => type === 'run.resumed')).toHaveLength(1);
  expect((await writ.audit.verify()).data.problems).toEqual([]);
});

test('a run that holds one lock and waits for another goes on when that is free', async () => {
  const { writ, dir, service, holder, count, read } = await queue([]);
  writeFiles(dir, { 'capabilities/inner.yaml': job('inner') });
  await service.run({ text: 'lock: outer\nsteps: [{uses: inner}]' }, { detach: true });
  await expect.poll(count('waiting'), PATIENT).toBe(2);
  await writ.approve({ run: holder });
  await expect.poll(count('succeeded'), PATIENT).toBe(2);
  expect(read('log')).toBe('-inner');
});

test('a call that follows its run still sits out the lock', async () => {
  const { writ, service, holder } = await queue([]);
  const following = service.run({ text: job('a') });
  await expect.poll(async () => (await writ.show({ run: 'last' })).data.waiting[0]?.reason, PATIENT).toBe('lock');
  await writ.approve({ run: holder });
  expect((await following).data.status).toBe('succeeded');
});

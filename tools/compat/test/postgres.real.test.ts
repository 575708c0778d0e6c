import { join } from 'node:path';
import { startPostgres, startTemporal, startWorker } from '@writ/testbed/cluster';
import { afterAll, onTestFinished, test } from 'vitest';
import { releases } from '../src/site.ts';
import { finishRuns, restore } from './stores.ts';

const [postgres, temporal] = await Promise.all([startPostgres(), startTemporal()]);
afterAll(() => Promise.all([postgres.stop(), temporal.stop()]));

test.each(releases())(
  'the database of release %s opens and verifies, and a worker finishes its runs',
  async (release) => {
    const url = postgres.newDatabase();
    const site = restore(release, 'postgres', { WRIT_DATABASE_URL: url, TEMPORAL_ADDRESS: temporal.address });
    postgres.restore(url, join(site.root, 'dump.sql'));
    const mirror = join(site.root, 'mirror.git');
    const worker = startWorker(site.root, { ...site.env, WRIT_MIRROR: mirror });
    onTestFinished(() => worker.stop());
    await worker.ready;
    finishRuns(site, mirror);
  },
);

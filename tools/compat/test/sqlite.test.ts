import { expect, test } from 'vitest';
import { releases } from '../src/site.ts';
import { finishRuns, restore } from './stores.ts';

test.each(releases())('the SQLite store of release %s opens and verifies, and its runs finish', (release) => {
  const site = restore(release, 'sqlite');
  const statuses = site.writ('runs').data.runs.map(({ status }) => status);
  expect(statuses).toEqual(['interrupted', 'waiting', 'waiting', 'waiting', 'succeeded']);
  finishRuns(site, site.project);
});

import { expect, test } from 'vitest';
import { ps } from '../src/process/table.ts';
import { open, PATH } from './bound.ts';

test('the process table that macOS uses finds a group and when it started', async () => {
  const spawned = Promise.withResolvers();
  const earliest = ps.startOf(0);
  await open().processes.spawn({ argv: ['sleep', '600'], cwd: '/', env: { PATH }, onSpawn: spawned.resolve });
  const { pid } = await spawned.promise;
  const members = await ps.members(pid);
  expect(members).toMatchObject([{ pid, zombie: false }]);
  expect(members[0].started).toBeGreaterThanOrEqual(earliest - ps.tolerance);
  expect(members[0].started).toBeLessThanOrEqual(ps.startOf(pid) + ps.tolerance);
});

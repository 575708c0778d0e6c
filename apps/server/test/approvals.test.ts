import { test } from 'vitest';
import { deployDuringFreeze, FROZEN } from './approvals.ts';
import { served } from './served.ts';

test("an override and a plan's two approvals count by the names of their tokens", async () => {
  const { writ, url } = await served({ 'writ.yaml': FROZEN });
  await deployDuringFreeze(writ, url);
});

// `npm run crash 1000 1 gitea` kills at every point. These are a few.
import { afterAll, expect, test } from 'vitest';
import { campaign } from './campaign.ts';
import { giteaServer } from './gitea.ts';

const gitea = await giteaServer();
afterAll(() => gitea.stop());
const crashes = await campaign(gitea.forge);

test('an undisturbed run has each effect once', () => {
  expect(crashes.undisturbed).toMatchObject({
    outputs: { put: 'the tip of next', merge: 'the merge commit' },
    repo: 'acme/gadgets',
    issues: ['Release'],
    comments: ['one', 'two'],
    pulls: ['closed'],
    releases: ['v1.0'],
    writes: { length: 8 },
  });
});

test('a run that is killed each time Gitea has committed a write and not yet replied', async () => {
  // Writes that leave together can be lost to one kill.
  expect(await crashes.survive(Array(8).fill('reply 1'))).toBeGreaterThanOrEqual(6);
});

test('a seeded series of kills at journal boundaries', async () => {
  expect(await crashes.survive(crashes.sample(3, 1, 50)[0])).toBeGreaterThan(0);
});

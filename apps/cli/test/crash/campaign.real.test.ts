import { beforeAll, expect, test } from 'vitest';
import { campaign } from './campaign.ts';

// `npm run crash` kills at every point. These are a seeded few.
const SEED = 3;
/** Every run makes more commits than this. Their own number varies, and would give other series from the same seed. */
const REACH = 50;
let crashes: Awaited<ReturnType<typeof campaign>>;

beforeAll(async () => {
  crashes = await campaign();
});

test('an undisturbed run has each effect once', () => {
  expect(crashes.undisturbed).toMatchObject({
    outputs: { put: 'the tip of next', merge: 'the merge commit', push: { tags: ['v1.0'] } },
    repo: 'acme/gadgets',
    issues: ['Release'],
    comments: ['one', 'two'],
    pulls: ['closed'],
    releases: ['v1.0'],
    writes: { length: 8 },
    changes: '1.0\n1.0\n',
    done: 'done',
    commits: { length: 2 },
    pushed: { length: 2 },
  });
});

test('a run that is killed each time GitHub has committed a write and not yet replied', async () => {
  // Writes that leave together can be lost to one kill.
  expect(await crashes.survive(Array(8).fill('reply 1'))).toBeGreaterThanOrEqual(6);
});

test.each(['during', 'after'])('a run that is killed %s git commit, tag and push', async (moment) => {
  expect(await crashes.survive(['commit', 'tag', 'push'].map((word) => `${moment} git ${word}`))).toBe(3);
});

test.each([0, 1, 2])('seeded series %i of kills at journal boundaries', async (index) => {
  expect(await crashes.survive(crashes.sample(SEED, 3, REACH)[index])).toBeGreaterThan(0);
});

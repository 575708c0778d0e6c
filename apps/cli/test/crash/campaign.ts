import assert from 'node:assert/strict';
import fc from 'fast-check';
import { github } from './github.ts';
import { trial } from './trial.ts';

/** An undisturbed run, the points at which one can be killed, and the check of a killed run against it. */
export async function campaign(forge = github) {
  const { commits, result: undisturbed } = await trial(forge, []);
  const boundaries = aroundCommits(commits);
  const inGit = ['commit', 'tag', 'push'].flatMap((word) => [`during git ${word}`, `after git ${word}`]);
  const inFlight = [...numbered(['request', 'reply'], undisturbed.writes.length), ...inGit];
  // A resume has less left to do, and its first commits are those of recovery.
  const early = [...aroundCommits(8), ...numbered(['request', 'reply'], 2)];
  const series = (reach: number) =>
    fc.tuple(
      fc.constantFrom(...aroundCommits(reach), ...inFlight),
      fc.array(fc.constantFrom(...early), { minLength: 1, maxLength: 8, size: 'max' }),
    );
  return {
    undisturbed,
    boundaries,
    inFlight,
    /** Series of points, in which the resumes are killed too. None begins later than the commit `reach`. */
    sample: (seed: number, count: number, reach = commits) =>
      fc.sample(fc.noBias(series(reach)), { seed, numRuns: count }).map(([first, rest]) => [first, ...rest]),
    /** Returns how many kills there were: a process may end before it reaches its point. */
    async survive(points: readonly string[]): Promise<number> {
      try {
        const { kills, result } = await trial(forge, points);
        assert.deepEqual(result, undisturbed);
        // The number of commits varies a little with timing. The writes do not.
        assert.ok(kills > 0 || boundaries.includes(points[0]), 'that point was never reached');
        return kills;
      } catch (cause) {
        throw new Error(`killed at ${points.join(', then ')}: ${cause.message}`, { cause });
      }
    },
  };
}

const aroundCommits = (count: number) => numbered(['before commit', 'after commit'], count);

function numbered(moments: readonly string[], count: number): string[] {
  return Array.from({ length: count }, (_, index) => moments.map((moment) => `${moment} ${index + 1}`)).flat();
}

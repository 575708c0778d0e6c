// `npm run crash [KILLS [SEED]] [gitea]` kills the built CLI once at every point, then in seeded series until KILLS is reached.
import { campaign } from './campaign.ts';
import { giteaServer } from './gitea.ts';
import { pointsOf, reverseKilledAt } from './undo.ts';

const [wanted = 1000, seed = 1] = process.argv
  .slice(2)
  .filter((word) => word !== '--' && word !== 'gitea')
  .map(Number);
if (!Number.isSafeInteger(wanted) || !Number.isSafeInteger(seed) || wanted < 1) {
  console.error('error: KILLS and SEED are whole numbers, as in: npm run crash 1000 7');
  process.exit(2);
}

const gitea = process.argv.includes('gitea') ? await giteaServer() : undefined;
const { boundaries, inFlight, sample, survive } = await campaign(gitea?.forge);
const everyPoint = [...boundaries, ...inFlight].map((point) => [point]);
console.log(`${boundaries.length} points at journal boundaries, ${inFlight.length} with a write in flight`);

let [kills, runs, faults] = [0, 0, 0];
for (const points of [...everyPoint, ...sample(seed, wanted)]) {
  if (runs >= everyPoint.length && kills >= wanted) break;
  try {
    kills += await survive(points);
  } catch (error) {
    faults++;
    console.error(error.message);
  }
  if (++runs % 25 === 0) console.log(`${kills} kills in ${runs} runs`);
}
for (const way of ['undo', 'rollback'] as const) {
  const points = await pointsOf(way);
  console.log(`${points.length} points in a run's ${way}`);
  for (const point of points) {
    runs++;
    try {
      if ((await reverseKilledAt(way, point)).killed) kills++;
    } catch (error) {
      faults++;
      console.error(error.message);
    }
  }
}
console.log(`${kills} kills survived in ${runs} runs with seed ${seed}. Runs that went wrong: ${faults}`);
await gitea?.stop();
process.exitCode = faults > 0 || kills < wanted ? 1 : 0;

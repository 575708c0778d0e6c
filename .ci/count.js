// Prints the last line of .ci/run. A test that did not pass has failed, and so has a part that failed outside any test.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const [reports] = process.argv.slice(2);
let [passed, failed] = [0, 0];

for (const part of readdirSync(reports)) {
  const read = (file) => JSON.parse(readFileSync(join(reports, part, file), 'utf8'));
  const results = readdirSync(join(reports, part))
    .filter((file) => file.endsWith('.json'))
    .map(read);
  const passes = results.reduce((sum, { numPassedTests }) => sum + numPassedTests, 0);
  const total = results.reduce((sum, { numTotalTests }) => sum + numTotalTests, 0);
  const failures = Math.max(total - passes, read('status') === 0 ? 0 : 1);
  if (failures > 0) console.log(`failed: ${part}`);
  passed += passes;
  failed += failures;
}

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 && passed > 0 ? 0 : 1;

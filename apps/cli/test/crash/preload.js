// Loaded into the CLI with `--import`. It counts SQLite commits, and sends SIGKILL just before or after one of them.
import { writeFileSync } from 'node:fs';
import { StatementSync } from 'node:sqlite';

const { CRASH_AT, CRASH_TALLY } = process.env;
const { run } = StatementSync.prototype;
let commits = 0;

const dieAt = (moment) => CRASH_AT === `${moment} commit ${commits}` && process.kill(process.pid, 'SIGKILL');

StatementSync.prototype.run = function (...values) {
  if (this.sourceSQL !== 'COMMIT') return run.apply(this, values);
  commits++;
  dieAt('before');
  const result = run.apply(this, values);
  dieAt('after');
  return result;
};

process.on('exit', () => writeFileSync(CRASH_TALLY, String(commits)));

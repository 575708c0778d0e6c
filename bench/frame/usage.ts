import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLE, type project } from './project.ts';

// `maxRSS` would begin at the size of this process, from which the command is forked.
const REPORT = `const fs = require('node:fs');
process.on('exit', () =>
  fs.writeFileSync('usage', JSON.stringify({ ...process.cpuUsage(), status: fs.readFileSync('/proc/self/status', 'utf8') })));`;

const megabytesIn = (status: string, field: string) =>
  Number.parseInt(status.split(`${field}:`)[1] ?? '', 10) * 1.024e-3;

type Project = ReturnType<typeof project>;

/** Runs one whole command, which may fail or wait. Returns its reply, its peak resident memory and its processor time. */
export const measured = (sample: Project, ...args: string[]) => measuredScript(sample, BUNDLE, ...args, '--json');

/** The same for any script that prints JSON. */
export function measuredScript({ dir, env }: Project, ...args: string[]) {
  writeFileSync(join(dir, 'usage.cjs'), REPORT);
  const words = ['--require', './usage.cjs', ...args];
  const { stdout, stderr } = spawnSync(process.execPath, words, {
    cwd: dir,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (!stdout) throw new Error(`${args.join(' ')} gave no reply: ${stderr}`);
  const { user, system, status } = JSON.parse(readFileSync(join(dir, 'usage'), 'utf8'));
  return { reply: JSON.parse(stdout), megabytes: megabytesIn(status, 'VmHWM'), seconds: (user + system) / 1e6 };
}

/** What a live process uses, as Linux tells it. */
export function usageOf(pid: number | undefined) {
  const read = (name: string) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
  const threads = readdirSync(`/proc/${pid}/task`);
  return {
    megabytes: megabytesIn(read('status'), 'VmRSS'),
    seconds: threads.reduce((sum, id) => sum + Number.parseInt(read(`task/${id}/schedstat`), 10), 0) / 1e9,
    written: Number.parseInt(read('io').split('wchar:')[1] ?? '', 10),
    descriptors: readdirSync(`/proc/${pid}/fd`).length,
  };
}

import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

export type Member = { readonly pid: number; readonly started: number; readonly zombie: boolean };

/** What the operating system knows of its processes. */
export interface ProcessTable {
  /** Names the space in which process numbers and start times mean something. */
  machine(): string;
  /** The start time of a process that was started a moment ago. */
  startOf(pid: number): number;
  /** How far `startOf` and a member's `started` can differ for one process. */
  readonly tolerance: number;
  members(group: number): Promise<Member[]>;
}

let boot: string | undefined;

/** Start times are clock ticks since boot. */
const procfs: ProcessTable = {
  machine() {
    boot ??= [
      attempt(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()) ?? hostname(),
      attempt(() => readlinkSync('/proc/self/ns/pid')),
    ].join('/');
    return boot;
  },
  startOf: (pid) => readStat(pid)?.started ?? 0,
  tolerance: 0,
  members: async (group) =>
    readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .flatMap((name) => readStat(Number(name)) ?? [])
      .filter((entry) => entry.group === group),
};

/** Start times are seconds since 1970. Asking `ps` at each start would double its cost, so the clock stands in. */
export const ps: ProcessTable = {
  machine: hostname,
  startOf: () => Math.floor(Date.now() / 1000),
  tolerance: 2,
  async members(group) {
    const { execa } = await import('execa');
    const env = { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' };
    const { stdout } = await execa('ps', ['-A', '-o', 'pid=,pgid=,stat=,lstart='], { env, extendEnv: false });
    return stdout.split('\n').flatMap((line) => {
      const [pid, itsGroup, state = '', ...date] = line.trim().split(/\s+/);
      if (Number(itsGroup) !== group) return [];
      return { pid: Number(pid), started: Date.parse(`${date.join(' ')} UTC`) / 1000, zombie: state.startsWith('Z') };
    });
  },
};

export const processTable = process.platform === 'linux' ? procfs : ps;

function readStat(pid: number): (Member & { group: number }) | undefined {
  const text = attempt(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  if (!text) return undefined;
  // The program's name, in brackets, can hold spaces and brackets of its own.
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  return { pid, group: Number(fields[2]), started: Number(fields[19]), zombie: fields[0] === 'Z' };
}

/** A process can vanish between any two reads. */
function attempt(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

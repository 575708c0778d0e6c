import type { ProcessGroup } from '@writ/engine-api';
import { systemClock } from '@writ/kernel';
import { processTable } from './table.ts';

const GRACE_MS = 2000;
/** A process in an uninterruptible system call outlives even SIGKILL, and must not hang the run. */
const KILL_WAIT_MS = 5000;

/** Call this before the event loop turns: until then even a leader that has exited is still in the table. */
export function identifyGroup(pid: number): ProcessGroup {
  return { pid, started: `${processTable.startOf(pid)}@${processTable.machine()}` };
}

/** Ends a group that another process started, unless its number has since passed to other work. */
export async function stopGroup({ pid, started }: ProcessGroup): Promise<void> {
  const [, time, machine] = /^(\d+)@(.*)$/.exec(started) ?? [];
  // To `kill`, the groups 0 and 1 mean "mine" and "everyone".
  if (pid <= 1 || machine !== processTable.machine() || !signalGroup(pid, 0)) return;
  const members = await processTable.members(pid);
  const isOurs = members.every((member) => {
    const age = member.started - Number(time);
    return member.pid === pid ? Math.abs(age) <= processTable.tolerance : age >= -processTable.tolerance;
  });
  if (isOurs) await endGroup(pid);
}

/** SIGTERM, then SIGKILL for what outlasts the grace period. An empty group costs one system call. */
export async function endGroup(pid: number): Promise<void> {
  if (!signalGroup(pid, 'SIGTERM') || (await empties(pid, GRACE_MS))) return;
  if (signalGroup(pid, 'SIGKILL')) await empties(pid, KILL_WAIT_MS);
}

async function empties(pid: number, withinMs: number): Promise<boolean> {
  const deadline = performance.now() + withinMs;
  for (let delay = 2; performance.now() < deadline; delay = Math.min(delay * 2, 100)) {
    await systemClock.sleep(delay);
    // In a container with no init, nobody reaps orphans, and their zombies still answer to signals.
    if (!signalGroup(pid, 0) || (await processTable.members(pid)).every((member) => member.zombie)) return true;
  }
  return false;
}

/** Whether any process got the signal. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

import type { Charter } from '@writ/charter';
import { isoTime } from '@writ/runtime';
import type { Assembly } from '../../assembly/assembly.ts';
import type { Fire, Occasion } from './fire.ts';

/** Each call fires the schedules of today's charter that fell due since the call before. */
export function createCron(assembly: Assembly, fire: Fire): () => Promise<void> {
  let since = Date.now();
  return async () => {
    const until = Date.now();
    const { charter } = await assembly.project();
    for (const occasion of await dueBetween(charter, since, until)) assembly.track(fire(occasion));
    since = Math.max(since, until);
  };
}

export function schedulesOf({ triggers }: Charter) {
  return Object.entries(triggers).flatMap(([name, trigger]) =>
    trigger.cron ? { name, trigger, cron: trigger.cron } : [],
  );
}

/** Of several ticks that passed meanwhile, as while a laptop slept, only the last is due. */
export async function dueBetween(charter: Charter, since: number, until: number): Promise<Occasion[]> {
  const due: Occasion[] = [];
  for (const { name, trigger, cron } of schedulesOf(charter)) {
    const tick = await lastTick(cron, trigger.timezone, since, until);
    if (tick === undefined) continue;
    const time = isoTime(tick);
    due.push({ project: charter.project, name, trigger, id: time, at: tick, event: { time } });
  }
  return due;
}

/** The last tick after `since` and not after `until`. */
export async function lastTick(cron: string, timezone: string | undefined, since: number, until: number) {
  const after = await ticksOf(cron, timezone);
  let last: number | undefined;
  for (let next = after(since); next <= until; next = after(next)) last = next;
  return last;
}

/** Gives the first tick after a time, or infinity. */
export async function ticksOf(cron: string, timezone: string | undefined): Promise<(time: number) => number> {
  const { Cron } = await import('croner');
  const schedule = new Cron(cron, timezone && timezone !== 'UTC' ? { timezone } : { utcOffset: 0 });
  return (time) => {
    const next = schedule.nextRun(new Date(time))?.getTime();
    // In the hour that is repeated when clocks go back, the next local time may lie behind.
    return next !== undefined && next > time ? next : Number.POSITIVE_INFINITY;
  };
}

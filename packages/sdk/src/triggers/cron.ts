import { isoTime } from '@writ/runtime';
import type { Assembly } from '../assembly.ts';
import type { Fire } from './fire.ts';

/**
 * Each call fires the schedules of today's charter that fell due since the call before. Of several ticks that passed
 * meanwhile, as while a laptop slept, only the last fires.
 */
export function createCron(assembly: Assembly, fire: Fire, now = Date.now): () => Promise<void> {
  let since = now();
  return async () => {
    const until = now();
    const { project, triggers } = (await assembly.project()).charter;
    for (const [name, trigger] of Object.entries(triggers)) {
      const tick = trigger.cron && (await lastTick(trigger.cron, trigger.timezone, since, until));
      if (!tick) continue;
      const time = isoTime(tick);
      assembly.track(fire({ project, name, trigger, id: time, event: { time } }));
    }
    since = Math.max(since, until);
  };
}

/** The last tick after `since` and not after `until`. */
export async function lastTick(cron: string, timezone: string | undefined, since: number, until: number) {
  const { Cron } = await import('croner');
  const schedule = new Cron(cron, timezone && timezone !== 'UTC' ? { timezone } : { utcOffset: 0 });
  let last: number | undefined;
  for (;;) {
    const from = last ?? since;
    const next = schedule.nextRun(new Date(from))?.getTime();
    // In the hour that is repeated when clocks go back, the next local time may lie behind.
    if (next === undefined || next > until || next <= from) return last;
    last = next;
  }
}

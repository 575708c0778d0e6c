import type { Settings } from '@writ/doctrine';
import { type ErrorData, toErrorData } from '@writ/kernel';

/** Asks the library that will keep the schedules whether it can. */
export async function checkSchedules(triggers: Settings['triggers']): Promise<ErrorData[]> {
  const problems: ErrorData[] = [];
  for (const [name, { cron, timezone, position }] of Object.entries(triggers)) {
    if (cron === undefined) continue;
    const report = (fault: string, hint: string) =>
      problems.push({ code: 'invalid', message: `the trigger ${name} ${fault}`, hint, position });
    if (timezone !== undefined && !isTimeZone(timezone)) {
      report(`has the unknown time zone "${timezone}"`, 'Write a name such as UTC or Europe/Paris.');
    }
    const { CronPattern } = await import('croner');
    try {
      new CronPattern(cron);
    } catch (error) {
      const cause = toErrorData(error).message.replace(/^CronPattern: /, '');
      report(`cannot run at "${cron}": ${cause}`, 'Write minute, hour, day, month and weekday, as in "0 3 * * *".');
    }
  }
  return problems;
}

/** The first use of `Intl` takes many milliseconds, which the commonest zone can be spared. */
function isTimeZone(timeZone: string): boolean {
  try {
    return timeZone === 'UTC' || Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

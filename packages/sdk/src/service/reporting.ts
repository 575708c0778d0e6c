import { toErrorData } from '@writ/kernel';
import type { Notice } from '../api/service.ts';

/** A duty that is done again and again, whose fault is told once for as long as it lasts. It still rejects. */
export function reporting<Args extends unknown[], Result>(
  message: string,
  onNotice: (notice: Notice) => void,
  duty: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  let told: string | undefined;
  return async (...args) => {
    try {
      const result = await duty(...args);
      told = undefined;
      return result;
    } catch (cause) {
      const error = toErrorData(cause);
      if (error.message !== told) onNotice({ message, error });
      told = error.message;
      throw cause;
    }
  };
}

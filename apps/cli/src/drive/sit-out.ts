import type { DriveOptions } from '@writ/sdk';
import type { Session } from '../frame/command.ts';
import { pageOf, statusMark } from '../render/marks.ts';
import { cyan } from '../terminal/style.ts';

/** Options that stay with a run to its end, and say where to answer each thing that it waits for. */
export function sittingOut({ err, server }: Session, options: DriveOptions): DriveOptions {
  return {
    ...options,
    wait: true,
    onEvent(event) {
      options.onEvent?.(event);
      if (event.type !== 'step.waiting' || event.wait.reason === 'timer' || event.wait.reason === 'lock') return;
      const where = server ? pageOf(server, event.run) : `writ show ${event.run}`;
      err.print(`${statusMark('waiting')} ${event.wait.message}\n  Waiting for an answer. See: ${cyan(where)}`);
    },
  };
}

import { createWrit, type Notice } from '@writ/sdk';
import { lines } from '../terminal/layout.ts';
import { openScreen, type Screen } from '../terminal/screen.ts';
import { yellow } from '../terminal/style.ts';
import type { Commands, Session } from './command.ts';

/** One key press can arrive twice: from the terminal, and passed on by npm or the launcher. */
const ECHO_MS = 300;

export function openSession(commands: Commands, json: boolean): Session {
  const err = openScreen(process.stderr, process.env);
  let signal: AbortSignal | undefined;
  return {
    writ: createWrit({ detectAgent: true, onNotice: (notice) => warnOf(err, notice) }),
    commands,
    out: openScreen(process.stdout, process.env),
    err,
    json,
    get interactive() {
      return !json && Boolean(process.stderr.isTTY && process.stdin.isTTY);
    },
    interruption: () => (signal ??= trapSignals(err)),
  };
}

/** A notification that fails leaves the command's own result as it is. */
function warnOf(err: Screen, { message, run, error }: Notice): void {
  if (!error) return;
  err.print(
    lines(
      `${yellow('warning:')} ${message}: ${error.message}`,
      error.hint && `  ${error.hint}`,
      `  See: writ ${run ? `show ${run}` : 'triggers'}`,
    ),
  );
}

function trapSignals(err: Screen): AbortSignal {
  const controller = new AbortController();
  let first: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => {
      first ??= Date.now();
      controller.abort();
      if (Date.now() - first < ECHO_MS) return;
      err.pin([]);
      process.exit(130);
    });
  }
  return controller.signal;
}

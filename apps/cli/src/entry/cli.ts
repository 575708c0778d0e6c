import { failure, WritError } from '@writ/sdk';
import { COMMANDS } from '../commands/table.ts';
import type { Reply, Session } from '../frame/command.ts';
import { takeSwitch } from '../frame/parse.ts';
import { exitStatus, reply } from '../frame/reply.ts';
import { openSession } from '../frame/session.ts';
import { isGitHubActions } from '../terminal/workflow.ts';
import { route } from './route.ts';

/** Runs one command line to its end, with all output flushed, and returns the exit status. */
export async function runCli(argv: readonly string[]): Promise<number> {
  const [json, words] = takeSwitch(argv, '--json');
  const session = openSession(COMMANDS, json);
  let status = await answer(session, async () => (await route(words))(session)).catch((error) =>
    answer(session, async () => reply(failure(error))),
  );
  await Promise.all([session.writ.close(), session.out.flush()]);
  if (session.out.failure) {
    const message = `could not write to standard output: ${session.out.failure.message}`;
    await reply(failure(new WritError('internal', message))).show(session);
    status ||= 1;
  }
  await session.err.flush();
  return status;
}

async function answer(session: Session, work: () => Promise<Reply | undefined>): Promise<number> {
  const result = await work();
  if (!result) return 0;
  if (session.json) session.out.printJson(result.envelope, session.out.isTerminal ? 2 : undefined);
  else await result.show(session);
  if (isGitHubActions(process.env)) await (await import('../ci/report.ts')).reportToJob(result, session);
  return exitStatus(result.envelope);
}

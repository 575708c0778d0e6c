import type { Entry, Reply, Session } from '../frame/command.ts';

const SERVER_FLAG = { value: 'URL', help: 'Do it on this Writ server. Default: WRIT_SERVER' };

/** Gives a command the flag `--server`. */
export function onServer(load: Entry['load']): Entry['load'] {
  return async () => {
    const { default: command } = await load();
    return {
      default: {
        ...command,
        flags: { ...command.flags, server: SERVER_FLAG },
        run: ({ args, flags: { server, ...flags } }, session) =>
          withServer(session, server as string | undefined, (chosen) => command.run({ args, flags }, chosen)),
      },
    };
  };
}

/** Does the work on the server that the flag or the environment names, or here if neither does. */
export async function withServer(
  session: Session,
  flag: string | undefined,
  work: (session: Session) => Promise<Reply | undefined>,
): Promise<Reply | undefined> {
  const url = flag ?? (process.env.WRIT_SERVER || undefined);
  if (url === undefined) return work(session);
  return (await import('./session.ts')).workOnServer(session, url, work);
}

import { join, resolve } from 'node:path';

type Environment = Readonly<Record<string, string | undefined>>;

/** Loaded only where the environment does not say. */
const os = () => process.getBuiltinModule('node:os');

export const userFolderOf = (env: Environment): string => env.HOME ?? os().homedir();

/** The folder of Writ's own state. */
export function homeOf(env: Environment): string {
  if (env.WRIT_HOME) return resolve(env.WRIT_HOME);
  const user = userFolderOf(env);
  if (process.platform === 'darwin') return join(user, 'Library', 'Application Support', 'writ');
  if (process.platform === 'win32' && env.LOCALAPPDATA) return join(env.LOCALAPPDATA, 'writ');
  return join(env.XDG_STATE_HOME || join(user, '.local', 'state'), 'writ');
}

/** The operating-system user. */
export function userOf(env: Environment): string {
  try {
    return os().userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return env.USER ?? 'unknown';
  }
}

import { homedir } from 'node:os';
import { join } from 'node:path';

/** Holds only what Writ can make or fetch again. */
export const cacheFolder = (): string => join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'writ');

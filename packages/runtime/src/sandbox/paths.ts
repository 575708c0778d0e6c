import { resolve } from 'node:path';
import type { Environment } from '@writ/engine-api';
import { isWithin, realPath } from '@writ/kernel/internal';

export const expandHome = (path: string, env: Environment) => path.replace(/^~(?=\/)/, () => env.HOME ?? '~');

/** As `isWithin`, once the links in both are followed. */
export const leadsInto = (path: string, folder: string) => isWithin(realPath(resolve(path)), realPath(resolve(folder)));

import { isAbsolute, join, resolve } from 'node:path';
import type { Environment } from '@writ/engine-api';

/** Where a floor may be, whether or not one is: the machine's, the user's, and the one that `WRIT_POLICY` names. */
export function floorPaths({ HOME, XDG_CONFIG_HOME, APPDATA, WRIT_POLICY }: Environment): string[] {
  const config = [XDG_CONFIG_HOME, APPDATA, HOME && join(HOME, '.config')].find((path) => path && isAbsolute(path));
  const paths = ['/etc/writ/policy.yaml', config && join(config, 'writ', 'policy.yaml'), WRIT_POLICY];
  return [...new Set(paths.flatMap((path) => (path ? resolve(path) : [])))];
}

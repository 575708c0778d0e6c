import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Sandbox } from '@writ/engine-api';
import { isWithin } from '@writ/kernel/internal';
import { statOf } from '../file/real-path.ts';

/** The library opens this folder to every sandbox, through which one could reach another. */
const SHARED = '/tmp/claude';

/** The rules in the sandbox library's terms. `scratch` is the program's own temporary folder. */
export function toConfig({ write, denyWrite, denyRead, allowRead, hosts, macos }: Sandbox, scratch: string): object {
  const isAskedFor = write.some((path) => isWithin(path, SHARED));
  const shared = existsSync(SHARED) && !isAskedFor ? [SHARED] : [];
  return {
    network: { allowedDomains: hosts, deniedDomains: [], allowLocalBinding: macos?.localPorts === true },
    enableWeakerNetworkIsolation: macos?.trustd === true,
    filesystem: {
      allowWrite: literal([...write, scratch]),
      denyWrite: literal([...denyWrite, ...write.flatMap(gitControls), ...shared]),
      denyRead: literal(denyRead),
      allowRead: literal([...allowRead, scratch]),
    },
  };
}

/** The read-only paths in writable folders, which a program could create if they were missing. */
export function standInsFor({ write, denyWrite }: Sandbox): string[] {
  if (process.platform !== 'linux') return [];
  const denied = [...denyWrite, ...write.flatMap(gitControls)];
  const isWritable = (folder: string) =>
    write.some((path) => isWithin(folder, path)) && !denied.some((path) => isWithin(folder, path));
  return denied.filter((path) => isWritable(dirname(path)) && statOf(dirname(path))?.isDirectory());
}

/** What would let a program choose the code that a later git command runs. */
function gitControls(folder: string): string[] {
  const git = join(folder, '.git');
  const stats = statOf(git);
  if (!stats) return [];
  return stats.isDirectory() ? [join(git, 'hooks'), join(git, 'config')] : [git];
}

/** Otherwise a folder named `[id]` would be read as a pattern. */
const literal = (paths: readonly string[]) => paths.map((path) => ({ path, literal: true }));

import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Policy, Verdict } from './model.ts';

/** Every path is absolute, with its symbolic links resolved. */
export interface PathAccess {
  readonly path: string;
  readonly access: 'read' | 'write';
  /** The directory in which the step works. */
  readonly surface: string;
  /** Writ's state. A surface that lies inside it, such as a worktree, is still usable. */
  readonly reserved: readonly string[];
}

const NEVER_WRITTEN = new Set(['writ.yaml', '.git']);

/** Whether the files provider may touch a path. Rules have no say in it. */
export function judgePath(policy: Policy, request: PathAccess): Verdict {
  const { path, access, surface } = request;
  const shown = holds(surface, path) ? relative(surface, path) || '.' : path;
  const barrier = stateBarrier(request) ?? (access === 'write' ? writeBarrier(policy, request, shown) : undefined);
  if (barrier)
    return { decision: 'deny', reason: `cannot ${access} ${shown}: ${barrier}`, hint: 'No policy can allow this.' };

  const list = `policy.paths.${access}`;
  const isWithin = (entries: readonly string[]) => entries.some((entry) => holds(resolve(surface, entry), path));
  const floor = policy.floors?.find(({ paths }) => paths?.[access] && !isWithin(paths[access]));
  if (floor) {
    const reason = `cannot ${access} ${shown}: it is outside ${list} of the floor ${floor.file}`;
    return { decision: 'deny', reason, hint: 'A project cannot loosen a floor.' };
  }
  if (isWithin(policy.paths[access])) {
    return { decision: 'allow', reason: `${shown} is within ${list}` };
  }
  return {
    decision: 'deny',
    reason: `cannot ${access} ${shown}: it is outside ${list}`,
    hint: `To allow it, add ${JSON.stringify(shown)} to ${list} in writ.yaml, beside ${JSON.stringify(policy.paths[access])}.`,
  };
}

function stateBarrier({ path, surface, reserved }: PathAccess): string | undefined {
  const isOwnWorktree = (state: string) => holds(state, surface) && !holds(surface, state) && holds(surface, path);
  return reserved.some((state) => mayHold(state, path) && !isOwnWorktree(state)) ? "it is Writ's own state" : undefined;
}

/** Writing a folder may move or delete it, and with it all that it holds. */
function writeBarrier(policy: Policy, { path, surface, reserved }: PathAccess, shown: string): string | undefined {
  const name = shown
    .split(sep)
    .map(plainName)
    .find((each) => NEVER_WRITTEN.has(each));
  if (name) return `the files provider never writes ${name}`;
  if (mayHold(path, surface)) return "it holds the step's whole surface";
  if (reserved.some((state) => mayHold(path, state))) return "it holds Writ's own state";
  if (policy.floors?.some(({ file }) => mayHold(path, file))) return 'it holds a floor';
  if (policy.packFiles?.some((file) => mayHold(path, file))) return "it holds a pack's policy";
  return undefined;
}

function holds(folder: string, path: string): boolean {
  const rest = relative(folder, path);
  return rest !== '..' && !rest.startsWith(`..${sep}`) && !isAbsolute(rest);
}

/** Also on a file system that ignores letter case. */
const mayHold = (folder: string, path: string) => holds(folder.toLowerCase(), path.toLowerCase());

/** Without what macOS or Windows ignores in a name: case, invisible characters, a stream, and final dots and spaces. */
function plainName(name: string): string {
  return name
    .toLowerCase()
    .replace(/\p{Cf}|:.*/gsu, '')
    .replace(/(?<![. ])[. ]+$/, '');
}

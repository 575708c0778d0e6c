import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { type Charter, findCapability } from '@writ/charter';
import type { Actor } from '@writ/engine-api';
import { didYouMean, hasCode, WritError } from '@writ/kernel';
import { type Compiled, type Compiler, compile, compileOperation, type Source } from '@writ/runtime';
import type { Target } from '../api/requests.ts';
import type { Assembly, Project } from '../assembly/assembly.ts';

/** Far above what the parser accepts. It only keeps a wrong path from filling the memory. */
export const READ_LIMIT = 64 * 1024 * 1024;
export const LOOKS_LIKE_PATH = /\.(md|ya?ml)$|^\.{0,2}\//i;

export type Located = Source & { readonly origin: string };

/** Where paths start from, and who asks. An agent, or the caller of a service, may name only files of the project. */
export type Reader = Pick<Assembly, 'cwd' | 'served'> & {
  readonly charter: Charter;
  readonly actor?: Actor | undefined;
};

export function compileTarget(
  { charter, parts }: Project,
  reader: Omit<Reader, 'charter'>,
  target: Target,
  { errorsOnly }: Pick<Compiler, 'errorsOnly'> = {},
): Promise<Compiled> {
  if ('operation' in target) {
    return compileOperation(
      parts,
      [...target.operation.trim().split(/\s+/), ...(target.args ?? [])],
      target.with ?? {},
    );
  }
  const source =
    'text' in target
      ? { content: target.text, file: target.file ?? 'inline' }
      : locate({ ...reader, charter }, target.capability);
  return compile({ ...parts, charter, errorsOnly, load: loaderFor({ ...reader, charter }) }, source);
}

/** A path in `uses` starts from the file that holds it. */
export function loaderFor(reader: Reader): Compiler['load'] {
  return async (name, { path }) => {
    const isOwn = path !== undefined && Object.values(reader.charter.capabilities).some(({ file }) => file === path);
    return locate(
      isOwn ? { ...reader, actor: undefined, served: undefined } : reader,
      name,
      path === undefined ? reader.cwd : dirname(path),
    );
  };
}

/** A capability by its name in the project or a pack, or else by its path. */
export function locate(reader: Reader, name: string, from = reader.cwd): Located {
  const { charter } = reader;
  const known = LOOKS_LIKE_PATH.test(name) ? undefined : findCapability(charter, name);
  if (known?.text !== undefined) return { content: known.text, file: known.file, origin: known.origin };
  const path = known?.file ?? resolve(from, name);
  const stranger = known ? undefined : reader.actor === 'agent' ? 'an agent' : reader.served && 'a request';
  const refusal = () =>
    new WritError('denied', `${stranger} may only name capability files of the project, and ${name} is not one`);
  // Whether a file exists elsewhere is not for them to learn.
  if (stranger && [charter.project, reader.cwd].every((folder) => isOutside(folder, path))) throw refusal();
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat || stat.isDirectory()) {
    const what =
      stat && name
        ? `${name} is a folder, not a capability`
        : LOOKS_LIKE_PATH.test(name)
          ? `there is no file ${name}`
          : `there is no capability "${name}"`;
    const hint = [didYouMean(name.replace(/^.*\/|\.\w+$/g, ''), Object.keys(charter.capabilities)), 'See: writ list']
      .filter(Boolean)
      .join(' ');
    throw new WritError('invalid', what, { hint });
  }
  if (stranger && (!LOOKS_LIKE_PATH.test(name) || isOutside(charter.project, realpathSync(path)))) throw refusal();
  if (stat.size > READ_LIMIT)
    throw new WritError('invalid', `${name} is too large for a capability (${stat.size} bytes)`);
  const file = isOutside(reader.cwd, path) ? path : relative(reader.cwd, path);
  try {
    return { content: readFileSync(path), file, path, origin: known?.origin ?? 'file' };
  } catch (error) {
    throw hasCode(error, 'EACCES', 'EPERM')
      ? new WritError('invalid', `cannot read ${file}: permission denied`)
      : error;
  }
}

export function isOutside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way === '..' || way.startsWith('../') || isAbsolute(way);
}

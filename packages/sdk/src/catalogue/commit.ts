import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { findCapability } from '@writ/charter';
import { capabilitiesIn } from '@writ/charter/internal';
import { escapeTemplate } from '@writ/doctrine';
import { hasCode, WritError } from '@writ/kernel';
import { type Compiled, type Compiler, compile, type Parts, type Plan, type Source } from '@writ/runtime';
import type { Target } from '../api/requests.ts';
import type { Project } from '../assembly/assembly.ts';
import { compileTarget, isOutside, LOOKS_LIKE_PATH, loaderFor, locate, READ_LIMIT, type Reader } from './sources.ts';

type CheckedOut = NonNullable<Parts['checkedOut']>;

/** Compiles a target whose steps all work on one commit. That commit may supply capabilities, and nothing else. */
export async function compileOnCommit(
  project: Project,
  reader: Omit<Reader, 'charter'>,
  target: Target,
  checkedOut: CheckedOut,
): Promise<Compiled> {
  const { plan, ...rest } = await ('capability' in target
    ? compileNamed(project, reader, target.capability, checkedOut)
    : compileTarget(project, reader, target));
  return { ...rest, plan: onCommit(plan, checkedOut) };
}

/** The same plan, as if its capability had `repo` at the top. */
export function onCommit(plan: Plan, { url, commit }: Omit<CheckedOut, 'dir'>): Plan {
  return { ...plan, root: { ...plan.root, repo: { url: String(escapeTemplate(url)), ref: commit } } };
}

function compileNamed({ charter, parts }: Project, reader: Omit<Reader, 'charter'>, name: string, at: CheckedOut) {
  const capabilities = capabilitiesIn(at.dir, 'commit');
  const own = new Set<string>();
  const fromProject = loaderFor({ ...reader, charter });

  /** Its source has no `path`, since the folder is gone before the run starts. */
  function fromCommit(wanted: string, folder: string): Source | undefined {
    const path = LOOKS_LIKE_PATH.test(wanted)
      ? join(at.dir, folder, wanted)
      : findCapability({ capabilities }, wanted)?.file;
    if (path === undefined) return undefined;
    const file = relative(at.dir, path);
    own.add(file);
    return { content: readWithin(at, path, file), file };
  }

  // The project's capabilities go on calling the project's.
  const load: Compiler['load'] = async (wanted, caller) =>
    (caller.path === undefined && own.has(caller.file) && fromCommit(wanted, dirname(caller.file))) ||
    fromProject(wanted, caller);
  return compile({ ...parts, charter, load }, fromCommit(name, '.') ?? locate({ ...reader, charter }, name));
}

/** An error quotes the file that it is in, so no link may lead out of the commit. */
function readWithin({ dir, commit }: CheckedOut, path: string, file: string): Uint8Array {
  try {
    const stat = isOutside(dir, realpathSync(path)) ? undefined : statSync(path);
    if (stat?.isFile() && stat.size <= READ_LIMIT) return readFileSync(path);
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) throw error;
  }
  throw new WritError('invalid', `commit ${commit.slice(0, 12)} has no capability file ${file}`);
}

import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, writeFile } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import type { CommandReply, WorkspaceRequest } from '@writ/engine-api';
import { newId, type Secrets, sha256, WritError } from '@writ/kernel';
import { causeOf, type Git, type GitOptions } from '../git/run.ts';
import { type Overrides, readOverrides } from '../git/settings.ts';
import { initBare, initClone } from './blank.ts';

/** What is stored beside a run's worktrees, so that they can be listed and removed without the run. */
export interface Facts {
  readonly run: string;
  readonly project: string;
  /** The git directory that all worktrees share. */
  readonly common: string;
  /** The project's folder below the top of a tree, with a closing slash, or empty. */
  readonly prefix: string;
  /** The user's own checkout. `plain` is a folder that git does not know. A cached clone has none. */
  readonly checkout?: { readonly root: string; readonly gitDir: string; readonly plain?: boolean };
  readonly remote?: { readonly url: string; readonly ref?: string };
}

export interface Repository extends Facts {
  /** Holds this run's worktrees of this repository. */
  readonly folder: string;
  readonly git: Git;
  /** What the run knows, and must keep out of commits. Clean-up knows none. */
  readonly secrets?: Secrets | undefined;
  /** The kinds of tree that are known to have no ref yet, since the clone has only just been made. */
  readonly unused?: Set<string>;
  overrides(): Promise<Overrides>;
  /** Runs git in the shared git directory, away from any tree. */
  call(args: readonly string[], options?: Partial<GitOptions>): Promise<CommandReply>;
}

export const FACTS_FILE = 'repository.json';

export async function openRepository(git: Git, home: string, request: WorkspaceRequest): Promise<Repository> {
  return { ...(await findRepository(git, home, request)), secrets: request.secrets };
}

async function findRepository(git: Git, home: string, request: WorkspaceRequest): Promise<Repository> {
  await mkdir(home, { recursive: true, mode: 0o700 });
  const realHome = await realpath(home);
  const { run, project, repo } = request;
  if (!repo) {
    const found = await discover(git, realHome, project);
    return repositoryAt(git, join(realHome, 'worktrees', run, 'project'), { run, project, ...found });
  }
  const url = locate(repo.url, project);
  const name = /([\w-]+)(\.git)?\/*$/.exec(url)?.[1]?.slice(0, 40) ?? 'repo';
  const key = `${name}-${sha256(repo.apart ? `${url}\n${repo.ref}` : url).slice(0, 12)}`;
  const common = join(realHome, 'clones', `${key}.git`);
  const isNew = !existsSync(common);
  const known = isNew ? await initClone(git, realHome, common, url) : undefined;
  const facts = { run, project, common, prefix: '', remote: { url, ref: repo.ref } };
  return {
    ...repositoryAt(git, join(realHome, 'worktrees', run, key), facts, known),
    unused: new Set(isNew ? ['primary'] : []),
  };
}

export function repositoryAt(git: Git, folder: string, facts: Facts, known?: Overrides): Repository {
  let cached = known;
  const overrides = async () => {
    cached ??= await readOverrides(git, facts.common);
    return cached;
  };
  return {
    ...facts,
    folder,
    git,
    overrides,
    async call(args, options) {
      const config = { ...(await overrides()).config, ...options?.config };
      return git(args, { cwd: facts.common, ...options, config, env: { GIT_DIR: facts.common, ...options?.env } });
    },
  };
}

export async function storeFacts({ folder, run, project, common, prefix, checkout, remote }: Repository) {
  const file = join(folder, FACTS_FILE);
  if (existsSync(file)) return;
  const draft = `${file}.${newId()}`;
  await mkdir(folder, { recursive: true });
  await writeFile(draft, JSON.stringify({ run, project, common, prefix, checkout, remote } satisfies Facts));
  await rename(draft, file);
}

async function discover(git: Git, home: string, project: string): Promise<Omit<Facts, 'run' | 'project'>> {
  const asked = ['--path-format=absolute', '--git-common-dir', '--git-dir', '--show-toplevel', '--show-prefix'];
  const reply = await git(['rev-parse', ...asked], { cwd: project, accept: [128] });
  const [common = '', gitDir = '', root = '', prefix = ''] = reply.stdout.split('\n');
  if (reply.exitCode === 0) return { common, prefix, checkout: { root, gitDir } };
  if (!reply.stderr.includes('not a git repository')) {
    throw new WritError('invalid', `git cannot use ${project}: ${causeOf(reply)}`);
  }
  // A git directory of Writ's own lets a plain folder be stamped and compared.
  const own = join(home, 'clones', 'plain-folders.git');
  await initBare(git, own);
  return { common: own, prefix: '', checkout: { root: project, gitDir: own, plain: true } };
}

/** A path is taken from the project, as a person would read it. */
function locate(url: string, project: string): string {
  if (/^$|^-|^[\w+.-]+::|\p{Cc}/u.test(url)) {
    throw new WritError('invalid', `repo ${JSON.stringify(url)} is not the address of a repository`, {
      hint: 'Give an https or ssh URL, or a path.',
    });
  }
  return isAbsolute(url) || !/^[^/]+:/.test(url) ? resolve(project, url) : url;
}

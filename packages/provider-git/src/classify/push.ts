import type { Classified } from '@writ/engine-api';
import { ALL_TAGS, classifyPush, DELETING_PUSH, deletes, FORCED_PUSH, parseRefspec } from '../refspec.ts';
import { namesHelper, shortRef } from '../spelling.ts';
import type { Line } from './options.ts';
import { isOn, type Repository, setting } from './repository.ts';
import { HELPER, hasAny, RUNS, type Subcommand, unclear, type Verdict } from './subcommand.ts';

const MIRROR = 'a mirror push, which forces and deletes';

export const push: Subcommand = {
  options: `v|verbose q|quiet progress 4|ipv4 6|ipv6 repo= all branches tags n|dry-run porcelain force-if-includes
    recurse-submodules= thin u|set-upstream verify follow-tags signed=? atomic o|push-option=`,
  dangers: {
    [FORCED_PUSH]: 'f|force force-with-lease=?',
    [DELETING_PUSH]: 'd|delete prune',
    [MIRROR]: 'mirror',
    [RUNS]: 'receive-pack= exec=',
  },
  needsRepository: true,
  judge(line, _, repository) {
    const remote = line.operands[0] ?? line.options.get('repo') ?? usualRemote(repository);
    if (hasAny(line, 'dry-run') && !namesHelper(remote)) return { operation: 'push --dry-run', effect: 'read' };
    const mirrors = hasAny(line, 'mirror') || (repository !== undefined && isOn(repository, `remote.${remote}.mirror`));
    return refspecsOf(line, remote, mirrors, repository).map((text): Verdict => {
      const action = classifyPush(remote, text, mirrors ? MIRROR : undefined);
      const refspec = parseRefspec(text);
      const force =
        refspec.forced || mirrors || hasAny(line, 'force') ? 'plain' : hasAny(line, 'force-with-lease') && 'lease';
      const removes = deletes(refspec) || mirrors || hasAny(line, 'prune');
      const to = action.resource
        ? kindOf(refspec.target || refspec.source, refspec.source, remote, repository)
        : 'unknown';
      return {
        ...action,
        push: { to, ...(force && { force }), ...(removes && { deletes: true }) },
        ...(repository?.unsettled && unclear('an earlier command changes the settings of the push')),
        ...(namesHelper(remote) && unclear(HELPER)),
      };
    });
  },
};

function usualRemote(repository: Repository | undefined): string {
  const names = [
    `branch.${repository?.branch}.pushremote`,
    'remote.pushdefault',
    `branch.${repository?.branch}.remote`,
  ];
  return names.map((name) => repository && setting(repository, name)).find(Boolean) ?? 'origin';
}

function refspecsOf(line: Line, remote: string, mirrors: boolean, repository: Repository | undefined): string[] {
  const [, ...given] = line.operands;
  const refspecs = [
    ...given.flatMap((word, at) => {
      // In `push origin tag v1`, the word `tag` only says what follows.
      if (word === 'tag' && at < given.length - 1) return [];
      const name = given[at - 1] === 'tag' ? `refs/tags/${word}` : word;
      if (hasAny(line, 'delete')) return `:${name}`;
      return repository ? completed(name, remote, repository) : name;
    }),
    ...(mirrors || hasAny(line, 'all branches') ? ['*'] : []),
    ...(mirrors || hasAny(line, 'tags') ? [ALL_TAGS] : []),
  ];
  if (refspecs.length === 0) refspecs.push(...(repository ? usualRefspecs(remote, repository) : ['HEAD']));
  if (hasAny(line, 'follow-tags') || (repository && isOn(repository, 'push.followtags'))) refspecs.push(ALL_TAGS);
  return refspecs;
}

/** What a push with no ref sends. */
function usualRefspecs(remote: string, repository: Repository): readonly string[] {
  const configured = repository.settings.get(`remote.${remote}.push`);
  if (configured) return configured.map((text) => withBranch(text, repository));
  if (setting(repository, 'push.default') === 'matching') return [':'];
  if (!followsUpstream(repository)) return [withBranch('HEAD', repository)];
  const upstream = setting(repository, `branch.${repository.branch}.merge`);
  return [upstream ? `HEAD:${upstream}` : 'HEAD'];
}

function followsUpstream(repository: Repository): boolean {
  return /^(upstream|tracking)$/.test(setting(repository, 'push.default') ?? '');
}

function withBranch(text: string, { branch }: Repository): string {
  return branch && /^\+?(HEAD|@)$/.test(text) ? `${text}:refs/heads/${branch}` : text;
}

/** A ref that is named alone takes its target, and its `+`, from the settings. */
function completed(name: string, remote: string, repository: Repository): string {
  if (/^\+|:|^(HEAD|@)$/.test(name)) return withBranch(name, repository);
  const short = shortRef(name);
  const isTag = /^(refs\/)?tags\//.test(name) || repository.refs.has(`refs/tags/${name}`);
  const full = `refs/${isTag ? 'tags' : 'heads'}/${short}`;
  for (const { forced, source, target } of (repository.settings.get(`remote.${remote}.push`) ?? []).map(parseRefspec)) {
    const [start = '', end] = source.split('*');
    const matches = end === undefined ? shortRef(source) === short : full.startsWith(start) && full.endsWith(end);
    const middle = full.slice(start.length, full.length - (end ?? '').length);
    if (matches) return `${forced ? '+' : ''}${name}:${(target ?? source).replace('*', () => middle)}`;
  }
  const upstream = followsUpstream(repository) && setting(repository, `branch.${short}.merge`);
  return upstream ? `${name}:${upstream}` : name;
}

function kindOf(
  target: string,
  source: string,
  remote: string,
  repository: Repository | undefined,
): NonNullable<Classified['push']>['to'] {
  const name = shortRef(target);
  const head = repository?.refs.get(`refs/remotes/${remote}/HEAD`);
  if (/^(main|master)$/.test(name) || head === `refs/remotes/${remote}/${name}`) return 'default';
  if (/^(refs\/)?heads\//.test(target)) return 'branch';
  const isTag = [target, source].some(
    (ref) => /^(refs\/)?tags\//.test(ref) || repository?.refs.has(`refs/tags/${ref}`),
  );
  return isTag ? 'tag' : target.startsWith('refs/') ? 'unknown' : 'branch';
}

import type { ProgramContext, ProviderHost } from '@writ/engine-api';
import { addressOf } from '../connection/address.ts';
import { REPOSITORY } from '../rest/path.ts';

/** The order in which gh prefers remotes, the favourite last. */
const PREFERRED = ['origin', 'github', 'upstream'];

/** The repository that gh takes from its working directory. Undefined if that is not certain. */
export async function repositoryOfDirectory(
  host: ProviderHost,
  context: ProgramContext | undefined,
): Promise<string | undefined> {
  const directory = context?.directory;
  if (directory === undefined || host.env.GH_REPO) return undefined;
  const changes = /^(git .*(remote (add|set-url|rename|remove|rm)|init|clone)|gh repo (set-default|fork|clone|create))/;
  if (context?.earlier?.some(({ argv }) => changes.test(argv.join(' ')))) return undefined;
  const git = async (...args: string[]) => (await host.run(['git', '-C', directory, ...args]))?.stdout ?? '';
  const [listed, resolved] = await Promise.all([
    git('remote', '-v'),
    git('config', '--get-regexp', '^remote\\..*\\.gh-resolved$'),
  ]);
  const remotes = Array.from(listed.matchAll(/^(\S+)\t(\S+) \(fetch\)/gm), ([, name = '', url = '']) => ({
    name,
    url,
    chosen: resolved
      .split('\n')
      .find((row) => row.startsWith(`remote.${name}.gh-resolved `))
      ?.split(' ')[1],
  })).sort((a, b) => PREFERRED.indexOf(b.name) - PREFERRED.indexOf(a.name));
  const remote = remotes.find(({ chosen }) => chosen) ?? remotes[0];
  const [, server, path] =
    /^(?:\w+:\/\/)?(?:[^@/]*@)?([^/:]+)(?::\d+)?[/:](.+?)(?:\.git)?\/?$/.exec(remote?.url ?? '') ?? [];
  if (server?.toLowerCase() !== addressOf(host.env).host.replace(/:\d+$/, '')) return undefined;
  const repo = remote?.chosen && remote.chosen !== 'base' ? remote.chosen : path;
  return repo && REPOSITORY.test(repo) ? repo.toLowerCase() : undefined;
}

import { existsSync } from 'node:fs';
import type { Leak, SecretSearch } from '@writ/engine-api';
import { withIndex } from '../trees/index-file.ts';
import { PRIMARY, type Site, siteOf } from '../trees/layout.ts';
import { headOf, snapshot, stagedTree } from '../trees/snapshot.ts';
import { arePlainlyClean, knowsSecrets, leaksBetween, leaksInHistory } from './search.ts';

/** The known secrets that the run has added to a tree's files, its index or its commits. */
export async function findSecrets(site: Site, search: SecretSearch): Promise<Leak[]> {
  const { repository } = site;
  if (!knowsSecrets(repository) || repository.checkout?.plain) return [];
  const found = search.in === 'commits' ? await inCommits(site, search) : await uncommitted(site, search.in);
  return found.map(({ path, secret, commit }) => ({ path: repository.secrets?.mask(path) ?? path, secret, commit }));
}

async function uncommitted(site: Site, where: 'files' | 'index'): Promise<Leak[]> {
  const head = await headOf(site);
  const tree = await withIndex(site, (index) => (where === 'files' ? snapshot : stagedTree)(site, index));
  return head && tree ? leaksBetween(site.repository, head, tree) : [];
}

/** The run's commits are those that neither its base nor a remote has. The user's checkout has no base, but a time. */
async function inCommits(site: Site, { revisions, since }: SecretSearch & { in: 'commits' }): Promise<Leak[]> {
  const { repository, tree, admin } = site;
  const start =
    tree.kind === 'checkout' ? `--max-age=${Math.floor(since / 1000)}` : siteOf(repository, PRIMARY).baseRef;
  const isPattern = (revision: string) => revision.includes('*');
  const patterns = revisions
    .filter(isPattern)
    .map((each) => `--glob=${/^refs\//.test(each) ? '' : 'refs/heads/'}${each}`);
  const named = revisions.filter((revision) => !isPattern(revision));
  const selection = ['--not', '--remotes', start, '--not', ...patterns, '--end-of-options', ...named];
  // A tree that is not on this machine has no HEAD of its own.
  const gitDir = existsSync(admin) ? admin : repository.common;
  // Any other name may be a tag, whose own message a log does not show.
  const areCommits = revisions.every((revision) => revision === 'HEAD' || revision.endsWith('^{commit}'));
  if (areCommits && (await arePlainlyClean(repository, selection, gitDir))) return [];
  return leaksInHistory(repository, selection, gitDir);
}

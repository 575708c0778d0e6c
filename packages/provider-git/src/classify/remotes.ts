import { withoutLogin } from '@writ/engine-api';
import { parseRefspec } from '../refspec.ts';
import { namesHelper } from '../spelling.ts';
import type { Line } from './options.ts';
import { push } from './push.ts';
import { always, destroy, HELPER, hasAny, RUNS, read, type Subcommand, type Verdict, write } from './subcommand.ts';

const REPLACES_REFS = 'it can replace or delete local branches and tags';
const NETWORK = 'v|verbose q|quiet progress 4|ipv4 6|ipv6';
const FETCH = `${NETWORK} all set-upstream a|append t|tags p|prune recurse-submodules=? dry-run k|keep depth= deepen=
  shallow-since= shallow-exclude= unshallow update-shallow o|server-option= negotiation-tip= show-forced-updates`;

/** The subcommands that talk to another repository. */
export const remotes: Readonly<Record<string, Subcommand>> = {
  push,
  'send-pack': always({ ...destroy('a low-level push'), operation: 'push' }),
  'http-push': always({ ...destroy('a low-level push'), operation: 'push' }),
  fetch: {
    options: `${FETCH} n atomic m|multiple j|jobs= prefetch write-fetch-head refetch negotiate-only filter= porcelain
      auto-maintenance auto-gc write-commit-graph`,
    dangers: { [REPLACES_REFS]: 'f|force P|prune-tags u|update-head-ok refmap= stdin', [RUNS]: 'upload-pack=' },
    judge: judgeFetch,
  },
  pull: {
    options: `${FETCH} n r|rebase=? stat summary log=? signoff=? squash commit e|edit cleanup= ff ff-only verify
      verify-signatures autostash X|strategy-option= S|gpg-sign=? allow-unrelated-histories j|jobs=?`,
    dangers: { [REPLACES_REFS]: 'f|force refmap=', [RUNS]: 'upload-pack= s|strategy=' },
    judge: (line) => ({ ...judgeFetch(line), aliases: ['fetch', 'merge'] }),
  },
  clone: {
    options: `${NETWORK} reject-shallow n checkout bare l|local hardlinks s|shared recurse-submodules=? recursive=?
      j|jobs= reference= reference-if-able= dissociate o|origin= b|branch= revision= depth= shallow-since= tags
      shallow-exclude= single-branch shallow-submodules separate-git-dir= server-option= filter= sparse
      also-filter-submodules remote-submodules`,
    dangers: {
      [RUNS]: 'u|upload-pack= template=',
      'it stores settings that can change what git runs or pushes': 'c|config= mirror',
    },
    judge: ({ operands: [url] }) => reaching(url, write),
  },
  'ls-remote': {
    optionsFirst: true,
    options: 'q|quiet t|tags h|heads b|branches refs get-url sort= exit-code symref o|server-option=',
    dangers: { [RUNS]: 'upload-pack= exec=' },
    judge: ({ operands: [url] }) => reaching(url, read),
  },
};

function judgeFetch(line: Line): Verdict {
  const [remote = 'origin', ...refspecs] = line.operands;
  const replaces = refspecs.map(parseRefspec).some(({ forced, target }) => {
    return target && !target.startsWith('refs/remotes/') && (forced || hasAny(line, 'prune'));
  });
  const helper = line.operands.map(helperDanger).find(Boolean);
  return reaching(remote, helper ? destroy(helper) : replaces ? destroy(REPLACES_REFS) : write);
}

function reaching(address: string | undefined, verdict: Verdict): Verdict {
  if (address === undefined) return verdict;
  const danger = helperDanger(address);
  return { ...(danger ? destroy(danger) : verdict), resource: withoutLogin(address) };
}

function helperDanger(address: string): string | undefined {
  return namesHelper(address) ? HELPER : undefined;
}

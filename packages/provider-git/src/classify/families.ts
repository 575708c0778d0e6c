import { namesHelper } from '../spelling.ts';
import type { Grammar } from './options.ts';
import { DIFF_DANGERS } from './reading.ts';
import { DISCARDS, destroy, type Subcommand } from './subcommand.ts';

/** The subcommands that take a verb. A verb that is not listed, such as `stash drop`, is `destroy`. */
export const families: Readonly<Record<string, Subcommand>> = {
  stash: family(
    'stash',
    { bare: 'push', read: 'list show', write: 'push save apply pop branch create store' },
    DIFF_DANGERS,
  ),
  reflog: family('reflog', { bare: 'show', read: 'show list exists HEAD', write: '' }, DIFF_DANGERS),
  remote: family(
    'remote',
    { bare: 'show', read: 'show get-url', write: 'add update set-head set-branches' },
    { 'it makes later pushes force and delete': 'mirror' },
  ),
  worktree: family(
    'worktree',
    { read: 'list', write: 'add lock unlock move remove repair' },
    { [DISCARDS]: 'f|force', 'it can replace a branch': 'B' },
  ),
  submodule: family(
    'submodule',
    { bare: 'status', read: 'status summary', write: 'add init update sync' },
    { [DISCARDS]: 'f|force' },
  ),
  notes: family('notes', { read: 'list show', write: 'add append copy' }, { 'it can replace a note': 'f|force' }),
  lfs: family('lfs', { read: 'ls-files status env version', write: '' }),
  bisect: family('bisect', { read: 'log', write: 'start good bad new old skip reset' }),
  'sparse-checkout': family('sparse-checkout', { read: 'list', write: 'init set add reapply disable' }),
};

type Verbs = { readonly bare?: string; readonly read: string; readonly write: string };

function family(name: string, verbs: Verbs, dangers?: Grammar['dangers']): Subcommand {
  const effectOf = (verb: string) =>
    (['read', 'write'] as const).find((each) => verbs[each].match(/\S+/g)?.includes(verb));
  return {
    dangers,
    judge({ operands }, args) {
      const first = args.find((word) => !/^(-v|--verbose|-q|--quiet)$/.test(word));
      // After any other option, `stash` can only push. Elsewhere a verb may still follow.
      const isBare = first === undefined || (first.startsWith('-') && (name === 'stash' || operands.length === 0));
      const verb = (isBare ? verbs.bare : first) ?? '';
      const effect = operands.some(namesHelper) ? undefined : effectOf(verb);
      const named = /^[a-z][a-z-]*$/.test(verb) ? { operation: `${name} ${verb}`, aliases: [name] } : {};
      return { ...(effect ? { effect } : destroy('it can delete something or start another program')), ...named };
    },
  };
}

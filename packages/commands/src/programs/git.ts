import { names } from '../rows.ts';
import { prefixOf, type Word } from '../word.ts';

/** Subcommands that only read, unless a flag makes them write a file or start a program. */
export const GIT_READS: readonly string[] =
  names(`status log diff show shortlog blame describe rev-parse rev-list ls-files
  ls-tree cat-file show-ref for-each-ref merge-base check-ignore grep version`);

/** Git ignores an alias with the name of one of its own commands. These are the usual ones. */
export const GIT_COMMANDS: ReadonlySet<string> = new Set([
  ...GIT_READS,
  ...names(`add am apply archive bisect branch checkout cherry-pick clean clone commit config fetch gc help init ls-remote
    merge mv notes pull push rebase reflog remote reset restore revert rm stash submodule switch symbolic-ref tag
    update-ref worktree`),
]);

const TAKES_A_VALUE = /^(-C|-c|--git-dir|--work-tree|--namespace|--config-env|--attr-source)$/;

/** Git's own options, its subcommand, and that one's words. */
export function splitGit(args: readonly Word[]): { globals: Word[]; name: Word | undefined; rest: Word[] } {
  let at = 0;
  for (let word = args[at]; word !== undefined && prefixOf(word).startsWith('-'); word = args[at]) {
    at += TAKES_A_VALUE.test(prefixOf(word)) ? 2 : 1;
  }
  return { globals: args.slice(0, at), name: args[at], rest: args.slice(at + 1) };
}

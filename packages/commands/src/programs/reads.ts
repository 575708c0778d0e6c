import type { Command, Reading } from '../command.ts';
import { readOptions } from '../options.ts';
import { rowOf, rows } from '../rows.ts';
import { couldBeFlag, isKnown, showWord, textOf, type Word } from '../word.ts';
import { fileChanges } from './files.ts';
import { readFind } from './find.ts';
import { GIT_READS, splitGit } from './git.ts';

type Test = (args: readonly Word[]) => boolean;

/** A read unless one of its words is, or could be, such a flag. */
function without(flags: RegExp): Test {
  return (args) => !args.some((word) => (isKnown(word) ? flags.test(word) : couldBeFlag(word)));
}

/** A second operand is the file that it writes. */
function withOneOperand(values: string): Test {
  return (args) => {
    const { operands } = readOptions(args, { values });
    return operands.length < 2 && operands.every((word) => isKnown(word) || !word.splits);
  };
}

/** Printing, deleting from the stream and substituting, by line number or pattern. Not `w` or `e`. */
const ADDRESS = String.raw`(\d+|\$|/([^/\\]|\\.)*/)`;
const SUBSTITUTION = String.raw`s(?<mark>[/|#])(((?!\k<mark>)[^\\]|\\.)*\k<mark>){2}[gpiI\d]*`;
const SED_READ = new RegExp(String.raw`^ *((${ADDRESS}(,\+?${ADDRESS})?)?!?([pdq=]|${SUBSTITUTION})(; *|$))+$`);

const READS: Readonly<Record<string, Test>> = {
  ...rows<Test>(
    `ls cat head tail wc grep egrep fgrep cut tr nl tac rev paste join comm cmp diff column fold od hexdump strings stat du df
    basename dirname realpath readlink pwd echo printf true false test [ which whoami id uname nproc printenv seq sleep expr
    jq md5sum sha1sum sha256sum sha512sum shasum cksum ps pgrep uptime free`,
    () => true,
  ),
  rg: without(/^--(pre|hostname-bin)/),
  fd: without(/^(-\w*[xX]|--exec)/),
  sort: without(/^(-\w*o|--(o|co))/),
  tree: without(/^-\w*[oR]/),
  file: without(/^(-\w*C|--co)/),
  base64: without(/^(-\w*o|--o)/),
  date: (args) => args.every((word) => /^(\+|-[uRI]|--(utc|iso|rfc))/.test(showWord(word))),
  uniq: withOneOperand('f s w'),
  xxd: withOneOperand('l s c g'),
  find: (args) =>
    without(/^-(delete|fprint|fls)/)(readFind(args).expression) &&
    args.every((word) => isKnown(word) || !couldBeFlag(word)),
  sed(args) {
    const { flags, operands } = readOptions(args, { values: 'e|expression' });
    const given = flags.flatMap(({ value }) => value ?? []);
    const scripts = given.length > 0 ? given : operands.slice(0, 1);
    const isPlain = flags.every(({ name }) => /^([nErsz]|expression|quiet)$/.test(name)) && !operands.some(couldBeFlag);
    return isPlain && scripts.every((script) => isKnown(script) && script.length < 500 && SED_READ.test(script));
  },
  awk(args) {
    const { flags, operands } = readOptions(args, { values: 'F v', flagsFirst: true });
    return flags.every(({ value }) => value !== undefined) && !/system|[|>@]/.test(textOf(operands[0]) ?? '|');
  },
  git(args) {
    const { globals, name, rest } = splitGit(args);
    if (!globals.every((word, at) => word === '-C' || word === '--no-pager' || globals[at - 1] === '-C')) return false;
    if (name === 'branch') return rest.every((word) => /^(-[arv]+|--(all|list|show-current))$/.test(showWord(word)));
    return isKnown(name) && GIT_READS.includes(name) && without(/^(--(o(u|p|$)|e(x(t|$)|$))|-\w*O)/)(rest);
  },
};

/** Variables that can make one of these programs, or a shell, load code or settings. */
const STEERING =
  /^(PATH$|HOME$|ENV$|BASH|SHELLOPTS$|ZDOTDIR$|PS4$|LD_|DYLD_|XDG_|GIT_|RIPGREP_|AWK|GCONV_|LOCPATH$|\w*PAGER$)/;
const SYSTEM_FOLDER = /^(\/(usr\/)?bin\/)?[^/]+$/;

/** Whether a command is known to change nothing. What a wrapper starts is listed apart, and must be asked about too. */
export function isRead(command: Command): boolean {
  const { program, kind, words, variables } = command;
  if (fileChanges(command).length > 0) return false;
  if (kind === 'builtin') return true;
  // Any file can be called `ls`.
  if (!SYSTEM_FOLDER.test(textOf(words[0]) ?? '')) return false;
  if (Object.keys(variables).some((name) => STEERING.test(name))) return false;
  return kind === 'wrapper' || (rowOf(READS, program)?.(words.slice(1)) ?? false);
}

/** Whether all of a line was read, and each command in it is a known read. */
export function onlyReads({ commands, unreadable }: Reading): boolean {
  return unreadable.length === 0 && commands.every(isRead);
}

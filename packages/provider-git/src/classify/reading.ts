import { always, RUNS, read, type Subcommand, WRITES_FILE } from './subcommand.ts';

/** Every command that walks history or prints a diff takes these. */
export const DIFF_DANGERS = { [WRITES_FILE]: 'output', [RUNS]: 'ext-diff' };

const PLAIN = `status log diff show shortlog whatchanged blame annotate describe rev-parse rev-list range-diff cherry
  diff-tree diff-index diff-files ls-files ls-tree cat-file show-ref show-branch for-each-ref merge-base name-rev var
  count-objects check-ignore check-attr check-mailmap check-ref-format verify-commit verify-tag stripspace patch-id
  version`;

/** The subcommands that only read, unless an option says otherwise. */
export const reading: Readonly<Record<string, Subcommand>> = {
  ...Object.fromEntries(PLAIN.split(/\s+/).map((name) => [name, always(read, DIFF_DANGERS)])),
  grep: always(read, { [RUNS]: 'O|open-files-in-pager ext-grep' }),
  archive: always(read, { [WRITES_FILE]: 'o|output', [RUNS]: 'exec remote' }),
  fsck: always(read, { [WRITES_FILE]: 'lost-found' }),
  'hash-object': always(read, { 'it stores an object': 'w' }),
  help: always(read, { [RUNS]: 'w|web i|info' }),
};

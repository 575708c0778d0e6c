import { readFind } from '../programs/find.ts';
import { couldBeFlag, isKnown, showWord, unknown, unsplit } from '../word.ts';
import { gh, git } from './aliases.ts';
import type { Inner, Wrapper } from './inner.ts';
import { PACKAGE_MANAGERS } from './packages.ts';
import { PREFIXES } from './prefixes.ts';
import { SHELLS } from './shells.ts';
import { replaceIn, xargs } from './xargs.ts';

const find: Wrapper = (args) => {
  const { found, runs, expression } = readFind(args);
  const inner: Inner[] = runs.flatMap(({ argv, elsewhere }) =>
    found.map((path) => ({
      argv: argv.map((word) => replaceIn(word, '{}', unsplit(path))),
      directory: elsewhere ? unknown('(each folder)') : undefined,
    })),
  );
  const loose = expression.find((word) => !isKnown(word) && word.splits && couldBeFlag(word));
  return { inner: loose ? [...inner, { kind: 'unknown', why: `${showWord(loose)} could add an -exec` }] : inner };
};

/** The programs that start others, by name. */
export const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  ...PREFIXES,
  ...SHELLS,
  ...PACKAGE_MANAGERS,
  find,
  xargs,
  git,
  gh,
};

import { concat, isKnown, matching, prefixOf, textOf, type Word } from '../word.ts';

export interface Find {
  /** For each starting point, a pattern that covers all that is found under it. */
  readonly found: readonly Word[];
  /** Its tests and actions, without the commands that it runs. */
  readonly expression: readonly Word[];
  readonly runs: readonly { readonly argv: readonly Word[]; readonly elsewhere: boolean }[];
}

/** Tests that cannot keep `find` from reaching a starting point itself, and so all that is in it. */
const SELECTS_ALL = /^(-(maxdepth|depth|xdev|delete|print0?|type)|d|\d+)$/;

export function readFind(args: readonly Word[]): Find {
  const given = args.filter((word) => !isKnown(word) || !/^-[HLP]$/.test(word));
  const start = given.findIndex((word) => /^[-(!]/.test(prefixOf(word)));
  const roots = start < 0 ? given : given.slice(0, start);
  const expression: Word[] = [];
  const runs: { argv: Word[]; elsewhere: boolean }[] = [];
  const words = given.slice(roots.length).values();
  for (const word of words) {
    if (!isKnown(word) || !/^-(exec|ok)(dir)?$/.test(word)) expression.push(word);
    else {
      const argv: Word[] = [];
      for (const next of words) {
        if (next === ';' || (next === '+' && argv.at(-1) === '{}')) break;
        argv.push(next);
      }
      runs.push({ argv, elsewhere: word.endsWith('dir') });
    }
  }
  const isNarrow = !expression.some((word) => ['-o', '-or', '!', '-not', ','].includes(prefixOf(word)));
  const name =
    isNarrow && expression.includes('-name') ? textOf(expression[expression.indexOf('-name') + 1]) : undefined;
  const isAll = expression.every((word) => SELECTS_ALL.test(prefixOf(word)));
  const below = matching(isAll ? '*' : `**/${name ?? '*'}`);
  return { found: (roots.length > 0 ? roots : ['.']).map((root) => concat([root, '/', below])), expression, runs };
}

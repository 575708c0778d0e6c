import { WritError } from '@writ/kernel';
import { LIMITS } from '../limits.ts';
import { memoize } from '../memoize.ts';
import loadRe2 from './load-re2.cjs';

/** Compiles a regular expression to a test that takes linear time and looks anywhere in the text. */
export const compilePattern = memoize((pattern): ((text: string) => boolean) => {
  if (pattern.length > LIMITS.patternLength) {
    throw new WritError('expression', `a pattern may be at most ${LIMITS.patternLength} characters long`);
  }
  const { RE2JS } = loadRe2();
  try {
    const compiled = RE2JS.compile(pattern);
    return (text) => compiled.test(text);
  } catch (cause) {
    const reason = (cause as Error).message.replace('error parsing regexp: ', '');
    throw new WritError('expression', `the pattern ${pattern} is not valid: ${reason}`, {
      hint: 'Patterns use RE2 syntax, which has no look-around and no back-references.',
      cause,
    });
  }
}, 200);

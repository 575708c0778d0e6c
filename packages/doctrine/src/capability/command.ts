import { WritError } from '@writ/kernel';
import * as z from 'zod';
import { isTemplated, renderText } from '../template/render.ts';
import { type ScannedWord, scanWords } from '../template/words.ts';

export const SCRIPT_HINT = 'Use `script` for shell text, and pass values to it through `env`.';

/** A command line: a string to split into words, or the words themselves. */
export const wordsSchema = z.union([z.string().min(1), z.array(z.string()).min(1)]);

/** The words of a command line that no shell will read. Throws `invalid` for what only a shell could do. */
export function commandWords(line: string): readonly ScannedWord[] {
  const words = scanWords(line);
  const operator = words.find((word) => word.operator)?.operator;
  if (operator) {
    throw new WritError('invalid', `"${operator}" is a shell operator, and this command runs without a shell`, {
      hint: `${SCRIPT_HINT} To pass it to the program as it is, put it in quotes.`,
    });
  }
  if (words.length === 0) throw new WritError('invalid', 'the command is empty');
  if (words.some((word) => word.startsLine)) {
    throw new WritError('invalid', 'this command has several lines, and would run as one', {
      hint: 'Use `script` for several commands, or end each line with \\ to continue one.',
    });
  }
  if (/^[A-Za-z_]\w*=/.test(words[0]?.raw ?? '')) {
    throw new WritError('invalid', 'only a shell can set a variable before a command', {
      hint: 'Use `env`, or `script` for shell text.',
    });
  }
  return words;
}

/** A command that is never templated, as its words. */
export const fixedCommandSchema = wordsSchema.transform((command, context) => {
  try {
    const words = typeof command === 'string' ? commandWords(command).map((word) => word.text) : command;
    if (!isTemplated(words)) return words.map((word) => renderText(word, {}));
    throw new WritError('invalid', 'this command is fixed, so it cannot hold a template', {
      hint: 'For a literal ${, write $${.',
    });
  } catch (error) {
    if (!(error instanceof WritError)) throw error;
    context.addIssue({ code: 'custom', message: error.message, params: { hint: error.data.hint } });
    return z.NEVER;
  }
});

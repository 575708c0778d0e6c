import { WritError } from '@writ/kernel';
import * as z from 'zod';
import type { OperationContext } from './context.ts';

type Wanted = { readonly tail?: number | undefined; readonly grep?: string | undefined };

/** The parameters of an operation that reads a log. */
export const logParams = () => ({
  grep: z.string().max(1000).optional().describe('Only lines that match this RE2 pattern, in any case'),
  tail: z.int().nonnegative().optional().describe('Only this many of the last lines, after grep'),
});

/** What keeps the wanted lines of a log. It masks first, so that it neither splits a secret nor tells what one holds. */
export async function logFilter({ grep, tail }: Wanted, { mask }: Pick<OperationContext, 'mask'>) {
  const matches = await lineTest(grep);
  return (log: string): string => {
    if (grep === undefined && tail === undefined) return log;
    const lines = (mask?.(log) ?? log).match(/[^\n]*\n|[^\n]+/g)?.filter(matches) ?? [];
    return lines.slice(Math.max(lines.length - (tail ?? lines.length), 0)).join('');
  };
}

/** Whether a line matches `grep`, in linear time. */
export async function lineTest(grep: string | undefined): Promise<(line: string) => boolean> {
  if (grep === undefined) return () => true;
  const { RE2JS } = await import('re2js');
  try {
    const pattern = RE2JS.compile(grep, RE2JS.CASE_INSENSITIVE);
    return (line) => pattern.test(line.replace(/\r?\n$/, ''));
  } catch (cause) {
    const reason = (cause as Error).message.replace('error parsing regexp: ', '').replace('(?i)', '');
    const hint = 'It is an RE2 pattern, such as error|fail. Put \\ before a character that should stand for itself.';
    throw new WritError('invalid', `grep is not valid: ${reason}`, { hint, cause });
  }
}

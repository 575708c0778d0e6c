import type { Writ } from '@writ/sdk';
import { usageError } from '../frame/parse.ts';

const isFlag = (word: string) => word === '--select' || word.startsWith('--select=');

/** The expression of `--select`, and the words without it. An operation's own parameter of that name wins. */
export async function takeSelect(
  writ: Writ,
  provider: string,
  args: string[],
): Promise<[string | undefined, string[]]> {
  const at = args.findIndex((word) => isFlag(word) || word === '--');
  const flag = args[at];
  if (flag === undefined || flag === '--') return [undefined, args];
  const { data: operation } = await writ.operation({ name: [provider, ...args.slice(0, at)].join(' ') });
  if (!operation || 'select' in Object(operation.params.properties)) return [undefined, args];

  const isApart = flag === '--select';
  const expression = isApart ? args[at + 1] : flag.slice('--select='.length);
  if (!expression) throw usageError('--select needs an expression, such as output.title', operation.name);
  return [expression, args.toSpliced(at, isApart ? 2 : 1)];
}

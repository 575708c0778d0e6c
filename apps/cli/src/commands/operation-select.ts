import type { Writ } from '@writ/sdk';
import { usageError } from '../frame/parse.ts';

const isFlag = (word: string) => word === '--select' || word.startsWith('--select=');

/** The expression of `--select`, and the words without it. It is left alone where the operation may mean it itself. */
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
  // In `command run psql --select x`, the words are a program's.
  const isAfterName = at === operation.name.split(' ').length - 1;
  if (operation.positionals.includes('argv') && !isAfterName) return [undefined, args];

  const isApart = flag === '--select';
  const expression = isApart ? args[at + 1] : flag.slice('--select='.length);
  if (!expression) throw usageError('--select needs an expression, such as output.title', operation.name);
  return [expression, args.toSpliced(at, isApart ? 2 : 1)];
}

import type { Writ } from '@writ/sdk';
import { usageError } from '../frame/parse.ts';

const VALUES = { select: 'an expression, such as output.title', override: 'a reason' };

/** The value of a flag of Writ's own, and the words without it. An operation's own parameter of that name wins. */
export async function takeFlag(
  name: keyof typeof VALUES,
  writ: Writ,
  provider: string,
  args: string[],
): Promise<[string | undefined, string[]]> {
  const at = args.findIndex((word) => word.split('=')[0] === `--${name}` || word === '--');
  const flag = args[at];
  if (flag === undefined || flag === '--') return [undefined, args];
  const { data: operation } = await writ.operation({ name: [provider, ...args.slice(0, at)].join(' ') });
  if (!operation || name in Object(operation.params.properties)) return [undefined, args];

  const isApart = flag === `--${name}`;
  const value = isApart ? args[at + 1] : flag.slice(`--${name}=`.length);
  if (!value) throw usageError(`--${name} needs ${VALUES[name]}`, operation.name);
  return [value, args.toSpliced(at, isApart ? 2 : 1)];
}

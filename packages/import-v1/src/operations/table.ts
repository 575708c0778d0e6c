import { didYouMean } from '@writ/kernel';
import { literalOf, type Text, toTemplate } from '../text/text.ts';
import { cannot } from '../text/words.ts';
import { type Action, program } from './action.ts';
import { FILES } from './files.ts';
import { GITHUB } from './github.ts';

const PROVIDERS = new Map([
  ['github', GITHUB],
  ['files', FILES],
]);

/** With no provider, the words are a program and its arguments. */
export function actionOf(
  provider: string | undefined,
  words: readonly Text[],
  warn: (message: string) => void,
  pointers: readonly string[],
): Action {
  if (provider === undefined) return program(words);
  const rules = PROVIDERS.get(provider);
  if (!rules) throw cannot(`the provider "${provider}" cannot be converted`, 'Only github and files can.');
  for (const [name, rule] of Object.entries(rules)) {
    const own = name.split(' ');
    if (own.every((word, at) => literalOf(words[at] ?? []) === word))
      return rule(words.slice(own.length), warn, pointers);
  }
  const written = words.slice(0, 2).map(toTemplate).join(' ');
  throw cannot(`the operation "${provider} ${written}" cannot be converted`, didYouMean(written, Object.keys(rules)));
}

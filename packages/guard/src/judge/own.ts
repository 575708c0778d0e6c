import { isKnown, showWord, type Word } from '@writ/commands';
import type { Default, Subject } from './finding.ts';

const FOR_PEOPLE = /^(approve|reject|resolve|guard (install|uninstall|hook)|token (create|revoke))( |$)/;
const SKIPS_APPROVAL = /^--(yes|override)(=|$)/;

/** What an agent may not ask of Writ itself. */
export function judgeOwnCommand(words: readonly Word[]): [Subject, Default] | undefined {
  const texts = words.map(showWord);
  if (texts.length <= 3 && texts.at(-1) === '--help') return undefined;
  const operands = words.filter((word) => !showWord(word).startsWith('-'));
  const named =
    FOR_PEOPLE.exec(operands.map(showWord).join(' '))?.[1] ?? texts.find((text) => SKIPS_APPROVAL.test(text));
  if (named) {
    const subject = { action: `writ ${named.split('=')[0]}`, effect: 'write' } as const;
    return [subject, { decision: 'deny', because: 'is for a person, and never for the agent', fixed: true }];
  }
  if (operands.slice(0, operands[0] === 'guard' ? 2 : 1).every(isKnown)) return undefined;
  return [
    { action: 'writ', effect: 'write' },
    { decision: 'ask', because: 'has a subcommand that is only known when the line runs', fixed: true },
  ];
}

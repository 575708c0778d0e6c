import { type Command, type CommandAction, showWord } from '@writ/commands';
import type { Provider } from '@writ/engine-api';

/** Variables that decide which code any program runs, and where it finds its configuration. */
const STEERS_ANY = /^(PATH$|HOME$|XDG_CONFIG|LD_|DYLD_)/i;
/** The usual ways to turn a pager or an editor off. */
const TURNS_OFF = /^\w*(PAGER=(cat)?|EDITOR=(true|:))$/;

/**
 * A classifier reads the words of a command. What else can change their meaning makes it graver: for
 * certain if Writ itself starts it, and possibly if it was found in a line.
 */
export function steered(
  action: CommandAction,
  { variables, words }: Command,
  provider?: Provider,
  isStarted = false,
): CommandAction[] {
  const steering = Object.entries(variables)
    .filter(([name, value]) => !TURNS_OFF.test(`${name}=${showWord(value)}`))
    .map(([name]) => name)
    .filter((name) => STEERS_ANY.test(name) || provider?.steeringVariables?.test(name));
  // Any file can be called `git`, and another search path may find one.
  const mayBeAnother = showWord(words[0] ?? '').includes('/') || steering.length > 0;
  const certain: CommandAction =
    action.effect === 'read' && mayBeAnother ? { ...action, effect: 'write', local: true } : action;
  // Scripts often add to the search path, and mean the same programs by it.
  const name = steering.find((each) => each !== 'PATH' || isStarted);
  if (!provider || name === undefined) return [certain];
  const worst = { effect: 'destroy', unclear: true, detail: `${name} can change what it does` } as const;
  return isStarted
    ? [{ ...action, ...worst }]
    : [
        { ...action, resource: undefined },
        { ...action, ...worst, possible: true },
      ];
}

import { type Action, stricter, type Verdict } from '@writ/charter';
import { type Command, matchSubcommand, showWord } from '@writ/commands';
import type { Classified } from '@writ/engine-api';
import type { Classifier } from '../model/action.ts';
import type { FoundAction } from './found.ts';
import { verdictOn } from './verdict.ts';

export type Asked = Omit<Action, 'capability'>;

export const NO_RULE: Verdict = { decision: 'allow', reason: 'no rule restricts it' };

/** The verdict of the `deny` and `ask` rules alone. */
function restrictionsOn(classifier: Classifier, action: Asked): Verdict {
  return verdictOn(classifier, { ...action, rulesOnly: true });
}

/** The verdict on an action, and by the rules that restrict it under another provider's name. */
export function verdictOnClassified(classifier: Classifier, asked: Asked, classified: Classified): Verdict {
  const { also = [], detail, floorEffect } = classified;
  const action = { ...asked, floorEffect };
  const others = also.map(({ provider, operation, resource }) =>
    restrictionsOn(classifier, { ...action, name: `${provider} ${operation}`, aliases: [], resource }),
  );
  const verdict = strictest([verdictOn(classifier, action), ...others]);
  return detail && verdict.decision !== 'allow' ? { ...verdict, reason: `${verdict.reason} (${detail})` } : verdict;
}

/** The first verdict, unless a later one is stricter. */
export function strictest(verdicts: readonly Verdict[]): Verdict {
  const verdict = verdicts.reduce(stricter);
  const atWorst = verdicts.map((each) => each.atWorst ?? each).reduce(stricter);
  return atWorst.decision === verdict.decision ? verdict : { ...verdict, atWorst };
}

/**
 * The verdict on one action of a command line, under each name that a rule could give it.
 * Only for Writ's own packages.
 */
export function verdictOnFound(
  classifier: Classifier,
  found: FoundAction,
  asked: Pick<Asked, 'actor'> & Partial<Asked>,
): Verdict {
  const { command, classified, name, source } = found;
  const { effect, resource } = classified;
  // Help and dry runs are other actions than their words say.
  const isNoMore = source !== 'read' && effect === 'read' && /^(help|gh)$| --/.test(classified.operation);
  const aliases = [...found.aliases, ...(isNoMore ? [] : patternsMatching(classifier, command))];
  const action = { name, aliases, effect, resource, ...asked };
  const byFloors =
    found.displaced?.map((each) => verdictOnFound(floorsAlone(classifier), each, { ...asked, program: undefined })) ??
    [];
  const verdict = strictest([verdictOnClassified(classifier, action, classified), ...byFloors]);
  if (name === 'command run' || asked.spelled !== undefined) return verdict;
  const asProgram = { ...action, name: 'command run', aliases: [], resource: showWord(command.words[0] ?? '') };
  return strictest([verdict, restrictionsOn(classifier, asProgram)]);
}

const restricts = ({ decision }: Pick<Verdict, 'decision'>) => decision !== 'allow';
const ANY = { read: 'allow', write: 'allow', destroy: 'allow' } as const;

function floorsAlone(classifier: Classifier): Classifier {
  const open = { rules: [], defaults: { person: ANY, agent: ANY } };
  return { ...classifier, policies: classifier.policies.map(({ paths, floors }) => ({ ...open, paths, floors })) };
}

/** The rules' patterns that start with the program's name and match its subcommand words. Each is then a name of the action. */
export function patternsMatching({ policies, providers, lines }: Classifier, command: Command): string[] {
  const start = `${command.program} `;
  if (providers.has(command.program)) return [];
  return policies
    .flatMap(({ rules, floors = [] }) => [...rules, ...floors.flatMap((floor) => floor.rules.filter(restricts))])
    .flatMap(({ decision, patterns }) =>
      patterns.filter((pattern) => {
        const match = `${pattern} `.startsWith(start) && matchSubcommand(command, pattern.slice(start.length));
        return match && (decision !== 'allow' || (match.certain && lines.counts === 'always'));
      }),
    );
}

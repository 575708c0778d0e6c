import { basename } from 'node:path';
import type { Decision } from '@writ/doctrine';
import { judgeByDefault, judgeByFloor, OUTCOMES } from './defaults.ts';
import type { Action, Approvers, Floor, Policy, Rules, Verdict } from './model.ts';
import { approversOf, isListed } from './people.ts';
import { type Match, matchRules } from './rules.ts';
import { stricter } from './strictness.ts';

/** A floor's question takes a person's own answer, and no `--yes`. */
const ANYONE: Approvers = { count: 1, selfApprove: true };
const UNRESTRICTED: Verdict = { decision: 'allow', reason: 'no rule restricts it' };

/** The project and each floor are judged alone, and the strictest verdict holds. */
export function judge(policy: Policy, action: Action): Verdict {
  const judges = [
    judgeAlone(policy, action, () => action.fallback ?? judgeByDefault(policy, action)),
    ...(policy.floors ?? []).map((floor) => judgeFloor(floor, action)),
  ];
  const strictest = (doubtCounts: Doubt) => judges.map((decide) => decide(doubtCounts)).reduce(stricter);
  // A doubt counts against an action that is about to happen, and for one whose values are still to come.
  const verdict = strictest(action.partial ? 'for' : 'against');
  const atWorst = action.partial ? strictest('against') : verdict;
  return atWorst.decision === verdict.decision ? verdict : { ...verdict, atWorst };
}

type Doubt = 'for' | 'against';
type Judge = (doubtCounts: Doubt) => Verdict;

function judgeFloor(floor: Floor, asked: Action): Judge {
  const action = { ...asked, effect: asked.floorEffect ?? asked.effect };
  const decide = judgeAlone(floor, action, () => judgeByFloor(floor, action));
  return (doubtCounts) => {
    const verdict = decide(doubtCounts);
    return verdict.decision === 'ask' && !verdict.approvers ? { ...verdict, approvers: [ANYONE] } : verdict;
  };
}

/** Among the rules that match, `deny` beats `ask` beats `allow`. With none, `byDefault` decides. */
function judgeAlone(rules: Rules, action: Action, byDefault: () => Verdict): Judge {
  const all = matchRules(rules, action);
  const overrideOf = ({ rule }: Match) =>
    action.overrides?.find((each) => isListed(each, rule.override ?? [], rules.groups));
  const matches = all.filter((match) => !overrideOf(match));
  const overridden = all.flatMap((match) => {
    const override = overrideOf(match);
    return override ? { rule: sourceOf(match), by: override.by, reason: override.reason } : [];
  });

  return (doubtCounts) => {
    const by = (decision: Decision, counts: (match: Match) => boolean) => {
      const counted = matches.filter((each) => each.rule.decision === decision && counts(each));
      return counted.length > 0 ? counted.map((match) => verdictOf(match, action, rules)).reduce(stricter) : undefined;
    };
    const certain = (match: Match) => match.doubt === undefined;
    const restricts = (match: Match) => certain(match) || doubtCounts === 'against';
    const permits = (match: Match) => !match.bySpelling && (certain(match) || doubtCounts === 'for');

    const fallback = () => {
      const base = by('allow', permits) ?? (action.rulesOnly ? UNRESTRICTED : byDefault());
      // An `ask` that matches only by spelling or by doubt must not turn a denial into a question.
      return base.decision === 'deny' ? (by('ask', permits) ?? base) : base;
    };
    const asked = by('ask', (match) => certain(match) && !match.bySpelling);
    const base = by('deny', restricts) ?? asked ?? fallback();
    const restricted = by('ask', restricts) ?? base;
    const verdict = asked ? stricter(base, restricted) : stricter(restricted, base);
    return overridden.length > 0 ? { ...verdict, overridden } : verdict;
  };
}

function verdictOf(match: Match, action: Action, { groups }: Rules): Verdict {
  const { rule, doubt } = match;
  const { decision } = rule;
  const subject = action.resource === undefined ? action.name : `${action.name} on ${action.resource}`;
  const because = doubt === undefined ? '' : action.partial ? ', if its conditions hold' : `, since ${doubt}`;
  const reason = `${subject} ${OUTCOMES[decision]} by the rule ${sourceOf(match)}${because}${rule.reason ? `: ${rule.reason}` : ''}`;
  if (decision === 'deny') return { decision, reason, hint: denialHint(match, action) };
  const approvers = approversOf(rule, groups);
  return { decision, reason, ...(approvers && { approvers: [approvers] }) };
}

function sourceOf({ rule: { decision, origin, position }, pattern }: Match): string {
  const { file, line } = position;
  const places: Record<string, string> = { project: basename(file), floor: `floor ${file}` };
  const place = Object.hasOwn(places, origin) ? places[origin] : `pack ${origin}, ${basename(file)}`;
  return `"${decision}: ${pattern}" (${place}:${line})`;
}

function denialHint({ rule: { override, position } }: Match, { overrides = [] }: Action): string {
  if (!override) return `No other rule overrides a deny. To allow it, change that rule in ${position.file}.`;
  const tried = overrides.at(-1);
  return `Only ${override.join(', ')} may pass it, with --override REASON${tried ? `, and ${tried.by} is not among them` : ''}.`;
}
